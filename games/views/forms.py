"""The new-game form, and the link that it makes of a particular deal."""

import re
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

import solver
from engine import RULE_SETS, Cards, MalformedError, Rules
from games.views.choices import SHUFFLES, WAYS


def deal_link(rules: Rules, cards: Cards, number: int | None = None) -> str:
    if number is not None:
        return reverse("games:deal", args=[rules.key, number])
    return f"{reverse('games:deal', args=[rules.key])}?{urlencode({'cards': ''.join(cards)})}"


class NewGameForm(forms.Form):
    rules = forms.TypedChoiceField(coerce=RULE_SETS.__getitem__)
    deal = forms.ChoiceField(choices=[(name, way.label) for name, way in WAYS.items()])
    number = forms.CharField(
        label=_("Deal number"),
        required=False,
        help_text=_("The numbers are the same as PySolFC’s."),
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
    )
    cards = forms.CharField(
        label=_("The deal"),
        required=False,
        strip=False,
        help_text=_(
            "All 52 cards, such as QH 7H TS…: each pile from the left, buried card first, "
            "then the rest. Layouts from PySolFC and the common solvers are read too."
        ),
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
            # The reason is the solver's, which speaks of notation, and in English.
            self.add_error(way, _("That is not a deal. %(why)s") % {"why": error})
            self.fields[way].widget.attrs["autofocus"] = True


def _link(rules: Rules, way: str, text: str) -> str:
    if way == "cards":
        return deal_link(rules, solver.read_deal(text, rules))
    digits = re.sub(r"[\s,，]|\.(?=\d{3}\b)", "", text.lstrip("#＃"))
    # Zero is no deal's number, so the solver says what one looks like.
    number = int(digits) if digits.isdecimal() and len(digits) < 100 else 0
    return deal_link(rules, solver.numbered_deal(rules, number), number)
