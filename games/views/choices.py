"""Every way to choose a deal, and the memory of the last one used."""

from typing import NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

import solver
from accounts.models import Player
from engine import RULE_SETS, SOLITAIRES, Rules
from frontend.preferences import change_preferences, preferences_of
from games.starting import GameRequest
from solver import Level


class Way(NamedTuple):
    label: StrOrPromise
    note: StrOrPromise


LEVELS = {
    Level.EASY.value: Way(_("Easy"), _("Many ways to win")),
    Level.MEDIUM.value: Way(_("Medium"), _("Like the daily")),
    Level.HARD.value: Way(_("Hard"), _("Needs a plan")),
    Level.EXPERT.value: Way(_("Expert"), _("Winnable, just")),
}
SHUFFLES = {
    **LEVELS,
    "winnable": Way(_("Any winnable"), _("Of any level")),
    "unchecked": Way(_("Unchecked"), _("May have no win")),
}
WAYS = {
    **SHUFFLES,
    "number": Way(_("By number"), _("Easy to share")),
    "cards": Way(_("Pasted in"), _("A deal of your own")),
}


class Choice(NamedTuple):
    rules: Rules
    deal: str  # One of SHUFFLES.

    @classmethod
    def of(cls, rules: Rules, deal: str) -> "Choice":
        """A level that only another rule set has brings that rule set with it."""
        return cls(solver.rules_for_level(rules, Level(deal)) if deal in LEVELS else rules, deal)

    @property
    def label(self) -> str:
        return f"{SHUFFLES[self.deal].label}, {gettext(self.rules.label)}"

    def request(self) -> GameRequest:
        level = Level(self.deal) if self.deal in LEVELS else None
        return GameRequest(**self.rules.as_dict(), level=level, winnable=self.deal != "unchecked")


def last_choice(player: Player | None, solitaire: str) -> Choice:
    last = preferences_of(player).new_game.get(solitaire)
    rule_sets = SOLITAIRES[solitaire].variants()
    if last and last.deal in SHUFFLES and RULE_SETS.get(last.rules) in rule_sets:
        return Choice.of(RULE_SETS[last.rules], last.deal)
    return Choice.of(rule_sets[0], Level.EASY.value)


def remember(player: Player, choice: Choice) -> None:
    kept = preferences_of(player).model_dump()["new_game"]
    kept[choice.rules.game] = {"rules": choice.rules.key, "deal": choice.deal}
    change_preferences(player, {"new_game": kept, "last_solitaire": choice.rules.game})
