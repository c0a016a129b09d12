"""What a player has chosen about how the site looks and plays. Guests have these too."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from django.db import transaction
from django.utils.translation import gettext_lazy as _
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from accounts.models import Player
from common import api_faults
from common.errors import InvalidError
from engine import SOLITAIRES


def _solitaire(name: str) -> str:
    if name not in SOLITAIRES:
        raise ValueError(f"choose {' or '.join(SOLITAIRES)}")
    return name


Solitaire = Annotated[str, AfterValidator(_solitaire)]
Felt = Literal["green", "blue", "wine", "slate"]
CardBack = Literal["crest", "lattice", "rays", "rings"]
Word = Annotated[str, Field(pattern=r"^[a-z0-9-]{0,32}$")]

# The looks that cards/cards.css draws, and their names.
LOOKS = {
    "felt": {"green": _("Green"), "blue": _("Blue"), "wine": _("Wine"), "slate": _("Slate")},
    "card_back": {
        "crest": _("Crest"),
        "lattice": _("Lattice"),
        "rays": _("Rays"),
        "rings": _("Rings"),
    },
}


class NewGameChoice(BaseModel):
    """How the new-game form was last filled in."""

    model_config = ConfigDict(extra="forbid", strict=True)

    rules: Word = ""
    deal: Word = ""


class Preferences(BaseModel):
    model_config = ConfigDict(
        extra="forbid", strict=True, json_schema_extra={"examples": [{"theme": "dark"}]}
    )

    theme: Literal["system", "light", "dark"] = "system"
    felt: Felt = "green"
    card_back: CardBack = "crest"
    four_colour: bool = False
    large_index: bool = False
    left_hand: bool = False
    classic_stock: bool = False
    sound: bool = False
    haptics: bool = False
    safe_home: bool = True
    winnable_light: bool = False
    guide_seen: list[Solitaire] = Field(default=[], max_length=len(SOLITAIRES))
    new_game: dict[Solitaire, NewGameChoice] = {}
    last_solitaire: Solitaire | None = None


def preferences_of(player: Player | None) -> Preferences:
    """A stored value that is no longer valid gives way to its default."""
    stored = player.preferences if player else {}
    try:
        return Preferences.model_validate(stored)
    except ValidationError as error:
        stale = {fault["loc"][0] for fault in error.errors()}
        return Preferences(**{name: stored[name] for name in stored.keys() - stale})


def change_preferences(player: Player, changes: Mapping[str, Any]) -> Preferences:
    """Store these and keep the rest, even those that another device has just changed."""
    try:
        valid = Preferences.model_validate(changes).model_dump(exclude_unset=True)
    except ValidationError as error:
        faults = ({**fault, "loc": ("form", *fault["loc"])} for fault in error.errors())
        raise InvalidError(api_faults.in_words(faults)) from None
    with transaction.atomic():
        row = Player.objects.select_for_update().filter(pk=player.pk)
        player.preferences = row.values_list("preferences", flat=True).get() | valid
        row.update(preferences=player.preferences)
    return preferences_of(player)
