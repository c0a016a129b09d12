"""The new-game form: every way to choose a deal, and the memory of the last one used."""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from django import forms
from django.urls import reverse

import solver
from accounts.models import Player
from engine import RULE_SETS, SOLITAIRES, Cards, MalformedError, Rules
from frontend.preferences import change_preferences, preferences_of
from games.starting import GameRequest
from solver.results import Level


class Way(NamedTuple):
    label: str
    note: str


LEVELS = {
    Level.EASY.value: Way("Easy", "Many ways to win"),
    Level.MEDIUM.value: Way("Medium", "Like the daily"),
    Level.HARD.value: Way("Hard", "Needs a plan"),
    Level.EXPERT.value: Way("Expert", "Winnable, just"),
}
SHUFFLES = {
    **LEVELS,
    "winnable": Way("Any winnable", "Of any level"),
    "unchecked": Way("Unchecked", "May have no win"),
}
WAYS = {
    **SHUFFLES,
    "number": Way("By number", "Easy to share"),
    "cards": Way("Pasted in", "A deal of your own"),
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
        return f"{SHUFFLES[self.deal].label}, {self.rules.label}"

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


def deal_link(rules: Rules, cards: Cards, number: int | None = None) -> str:
    if number is not None:
        return reverse("games:deal", args=[rules.key, number])
    return f"{reverse('games:deal', args=[rules.key])}?{urlencode({'cards': ''.join(cards)})}"


class NewGameForm(forms.Form):
    rules = forms.TypedChoiceField(coerce=RULE_SETS.__getitem__)
    deal = forms.ChoiceField(choices=[(name, way.label) for name, way in WAYS.items()])
    number = forms.CharField(
        label="Deal number",
        required=False,
        help_text="The numbers are the same as PySolFC’s.",
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
    )
    cards = forms.CharField(
        label="The deal",
        required=False,
        strip=False,
        help_text="All 52 cards, such as QH 7H TS…: each pile from the left, buried card first, "
        "then the rest. Layouts from PySolFC and the common solvers are read too.",
        widget=forms.Textarea({"rows": 5, "spellcheck": "false", "autocapitalize": "characters"}),
    )

    def __init__(self, rule_sets: tuple[Rules, ...], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field = self.fields["rules"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(rules.key, rules.label) for rules in rule_sets]

    def clean(self) -> None:
        """A particular deal is read here, and leaves its address in ``link``."""
        rules, way = self.cleaned_data.get("rules"), self.cleaned_data.get("deal")
        if rules is None or way is None or way in SHUFFLES:
            return
        try:
            self.cleaned_data["link"] = _link(rules, way, self.cleaned_data.get(way, ""))
        except MalformedError as error:
            self.add_error(way, str(error))


def _link(rules: Rules, way: str, text: str) -> str:
    if way == "cards":
        return deal_link(rules, solver.read_deal(text, rules))
    digits = text.lstrip("#").replace(",", "").replace(" ", "")
    # Zero is no deal's number, so the solver says what one looks like.
    number = int(digits) if digits.isdecimal() and len(digits) < 100 else 0
    return deal_link(rules, solver.numbered_deal(rules, number), number)
