from typing import Any

from django import forms
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext_lazy as _

from engine import SOLITAIRES
from leaderboards.templatetags.boards import game_title
from together import limits
from together.clubs import membership
from together.clubs.schedule import EVERY_DAY, USUAL_LENGTH, Rules


def _games() -> list[tuple[str, str]]:
    return [(name, game_title(name)) for name in SOLITAIRES]


class ClubForm(forms.Form):
    """A club's name and rules. Only the name and a game must be given."""

    name = forms.CharField(label=_("The club’s name"), max_length=membership.NAME_LENGTH)
    solitaire = forms.MultipleChoiceField(
        label=_("Games"),
        choices=_games,
        initial=[next(iter(SOLITAIRES))],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Choose at least one of the games.")},
    )
    weekdays = forms.TypedMultipleChoiceField(
        label=_("Playing days"),
        choices=list(WEEKDAYS_ABBR.items()),
        coerce=int,
        initial=list(EVERY_DAY),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    length = forms.IntegerField(
        label=_("Playing days in a season"),
        min_value=1,
        max_value=limits.DAYS_A_SEASON,
        initial=USUAL_LENGTH,
        required=False,
    )
    dropped = forms.IntegerField(
        label=_("Worst holes dropped"),
        help_text=_("Each daily is a hole. Dropping a few forgives a day off."),
        min_value=0,
        initial=0,
        required=False,
    )
    net = forms.BooleanField(
        label=_("Play with handicaps"),
        help_text=_("Each member is given strokes by their recent dailies, so anyone can win."),
        required=False,
        widget=forms.CheckboxInput({"role": "switch"}),
    )

    @staticmethod
    def initial_for(name: str, rules: Rules) -> dict[str, Any]:
        return rules._asdict() | {"name": name, "solitaire": rules.games}

    def rules(self) -> Rules:
        chosen = self.cleaned_data
        # No box ticked sends nothing, and so does a form that has no such boxes.
        weekdays = chosen["weekdays"] if "length" in self.data else chosen["weekdays"] or EVERY_DAY
        return Rules(
            games=tuple(chosen["solitaire"]),
            weekdays=tuple(weekdays),
            length=chosen["length"] or USUAL_LENGTH,
            dropped=chosen["dropped"] or 0,
            net=chosen["net"],
        )
