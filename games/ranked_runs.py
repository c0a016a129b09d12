"""Ranked runs: entering a round, starting the clock, and closing it."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext

from accounts import zones
from accounts.models import Player
from common.errors import FinishedError, RefusedError, SignInRequiredError
from engine import Status
from games import log, wrong_clock
from games.models import Game, Round


def enter(player: Player | None, round_: Round) -> Game:
    """The player's one run of the round: the same game each time it is asked for."""
    if player is None or player.is_guest:
        raise SignInRequiredError(gettext("Sign in to play for rank."))
    if round_.closed and not round_.games.filter(player=player).exists():
        raise FinishedError(gettext("That deal has closed."))
    # A daily is in the archive before its time only while the system's clock runs fast.
    met = player.games.filter(deal=round_.deal_id)
    if round_.day and met.filter(round=None).exists() and not met.filter(round=round_).exists():
        raise FinishedError(
            gettext("You have played that deal from the archive, so it cannot be ranked.")
        )
    return Game.objects.get_or_create(round=round_, player=player, defaults={"deal": round_.deal})[
        0
    ]


def start_clock(game: Game) -> None:
    """Called before a game's cards are sent. A daily starts only on the player's own date."""
    round_, now = game.round, timezone.now()
    if round_ and now < round_.opens_at and not game.played:  # The clock may have been set back.
        raise RefusedError(gettext("That deal has not opened yet."))
    if game.started_at:
        return
    with transaction.atomic():
        if round_ and (round_.closed or (round_.day and round_.day != zones.today(game.player))):
            raise FinishedError(gettext("That deal's time passed before you began it."))
        Game.objects.filter(pk=game.pk, started_at=None).update(started_at=now)
        if round_ and round_.day:
            zones.note_daily_started(game.player)
    game.refresh_from_db(fields=["started_at"])


def mark_as_bots(game: Game) -> None:
    """For good. A run that has ended was not played by whoever comes later."""
    Game.objects.filter(pk=game.pk, status=Status.PLAYING).update(by_bot=True)


def settle(round_: Round) -> None:
    """End the runs still open in a closed round as resigned. Harmless if done twice."""
    round_.games.filter(started_at=None).delete()
    for game in round_.games.filter(status=Status.PLAYING):
        log.resign(game, round_.closes_at)
    Round.objects.filter(pk=round_.pk).update(settled=True)
    round_.settled = True


def settle_closed() -> None:
    wrong_clock.reopen_rounds()
    for round_ in Round.objects.filter(settled=False, closes_at__lte=timezone.now()):
        settle(round_)
