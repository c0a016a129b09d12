from django import forms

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
            offered.append((rules.key, f"{kind.title}, {rules.label}" if usual[1:] else kind.title))
    return offered


class ContestForm(forms.Form):
    rules = forms.TypedChoiceField(
        label="Game", choices=_games_on_offer, coerce=RULE_SETS.__getitem__
    )
    level = forms.TypedChoiceField(
        choices=[(level.value, level.value.capitalize()) for level in Level],
        coerce=Level,
        initial=Level.MEDIUM.value,
        widget=forms.RadioSelect,
    )

    def kind(self) -> tuple[Rules, Level]:
        level = self.cleaned_data["level"]
        return solver.rules_for_level(self.cleaned_data["rules"], level), level


class RaceForm(ContestForm):
    minutes = forms.TypedChoiceField(
        label="Time limit",
        choices=[
            (each, f"{each} min") for each in (5, lobby.DEFAULT_MINUTES, 20, lobby.MOST_MINUTES)
        ],
        coerce=int,
        initial=lobby.DEFAULT_MINUTES,
        widget=forms.RadioSelect,
    )
    watchable = forms.BooleanField(
        label="Open to watchers",
        help_text="Members who have the link can follow the race and look at each table.",
        required=False,
        widget=forms.CheckboxInput({"role": "switch"}),
    )
