from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

import solver
from engine import RULE_SETS, SOLITAIRES, Rules
from solver import Level
from together.races import lobby


def _games_on_offer() -> list[tuple[str, str]]:
    """A rule set that only some level is played by comes with that level, so it is not listed."""
    offered = []
    for kind in SOLITAIRES.values():
        usual = [rules for rules in kind.variants() if Level.MEDIUM in solver.levels(rules)]
        for rules in usual:
            names = {"game": gettext(kind.title), "rules": gettext(rules.label)}
            label = gettext("%(game)s, %(rules)s") % names if usual[1:] else names["game"]
            offered.append((rules.key, label))
    return offered


def _levels() -> list[tuple[str, str]]:
    return [(level.value, capfirst(gettext(level.value))) for level in Level]


def _time_limits() -> list[tuple[int, str]]:
    minutes = (5, lobby.DEFAULT_MINUTES, 20, lobby.MOST_MINUTES)
    return [(each, gettext("%(minutes)s min") % {"minutes": each}) for each in minutes]


class ContestForm(forms.Form):
    rules = forms.TypedChoiceField(
        label=_("Game"), choices=_games_on_offer, coerce=RULE_SETS.__getitem__
    )
    level = forms.TypedChoiceField(
        label=_("Level"),
        choices=_levels,
        coerce=Level,
        initial=Level.MEDIUM.value,
        widget=forms.RadioSelect,
    )

    def kind(self) -> tuple[Rules, Level]:
        level = self.cleaned_data["level"]
        return solver.rules_for_level(self.cleaned_data["rules"], level), level


class RaceForm(ContestForm):
    minutes = forms.TypedChoiceField(
        label=_("Time limit"),
        choices=_time_limits,
        coerce=int,
        initial=lobby.DEFAULT_MINUTES,
        widget=forms.RadioSelect,
    )
    watchable = forms.BooleanField(
        label=_("Open to watchers"),
        help_text=_("Members who have the link can follow the race and look at each table."),
        required=False,
        widget=forms.CheckboxInput({"role": "switch"}),
    )
