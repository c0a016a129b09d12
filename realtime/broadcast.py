"""Telling sockets what has happened, from any thread of any process.

Delivery is not promised. Whatever matters is in the database, where a socket that has missed
something finds it.
"""

from functools import partial
from typing import cast

from channels.layers import get_channel_layer
from django.db import transaction

from realtime.local_layer import Event, LocalLayer


def layer() -> LocalLayer:
    return cast(LocalLayer, get_channel_layer())


def publish(group: str, event: Event) -> None:
    """Send the event to the group, once the current transaction, if any, has committed."""
    transaction.on_commit(partial(layer().publish, group, event))


def player_group(player_id: int) -> str:
    """Every socket of one player."""
    return f"player.{player_id}"
