from typing import Any

from django.template import Library

from engine import Position
from frontend.pictures import Picture, fan, notation_of

register = Library()


@register.inclusion_tag("site/picture.html")
def picture(cards: str | Position, description: str, size: str = "") -> dict[str, Any]:
    notation = cards if isinstance(cards, str) else notation_of(cards)
    return {"picture": Picture(notation), "description": description, "size": size}


@register.inclusion_tag("site/hand.html")
def hand(cards: str) -> dict[str, Any]:
    return {"pieces": fan(cards)}
