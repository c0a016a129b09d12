"""A game that was played on a lent deal, replayed through the engine and stored once."""

from datetime import datetime
from typing import Annotated
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext
from ninja import Schema
from pydantic import AwareDatetime, ConfigDict, Field

from accounts.models import Player
from common.errors import (
    ForbiddenError,
    InvalidError,
    NotFoundError,
    RefusedError,
    StaleError,
)
from engine import Action, Attempt, Entry, IllegalError, MalformedError, reason_in_words
from games import limits, log, starting
from games.models import Deal, Game, Hint, Loan
from realtime import broadcast

_LONGEST_MS = 365 * 24 * 3600 * 1000

Milliseconds = Annotated[int, Field(ge=0, le=_LONGEST_MS)]


class PlayedCommand(Schema):
    action: Action
    ms: Milliseconds = Field(description="On the game's clock, pauses included.")
    move: str = Field("", max_length=4)
    auto: bool = False

    @property
    def entry(self) -> Entry:
        if self.action is Action.MOVE:
            return Entry(self.action, self.ms, self.move, self.auto)
        return Entry(self.action, self.ms)


class OfflineGame(Schema):
    """A whole game so far. Send it again, with the same id, until it is answered or as it grows."""

    model_config = ConfigDict(extra="forbid")

    id: UUID = Field(description="Chosen by the device. It becomes the game's id.")
    loan: UUID
    began_at: AwareDatetime
    commands: list[PlayedCommand] = Field(min_length=1, max_length=limits.COMMANDS_A_GAME + 1)
    hints: list[int] = Field(
        [], max_length=limits.COMMANDS_A_GAME, description="The version at which each was given."
    )


def store(player: Player, sent: OfflineGame) -> Game:
    loan = _own_loan(player, sent.loan)
    entries = [command.entry for command in sent.commands]
    hinted = _check(loan.deal, entries, set(sent.hints))
    with transaction.atomic():
        Loan.objects.select_for_update().filter(pk=loan.pk).first()  # A repeat waits its turn.
        game = _game_for(loan, sent)
        stored = log.entries(game)
        if stored[: len(entries)] != entries[: len(stored)]:
            raise StaleError(gettext("That game has since been played on in another way."))
        if rest := entries[len(stored) :]:
            hints = [Hint(game=game, position=key, version=at) for key, at in hinted.items()]
            Hint.objects.bulk_create(hints, ignore_conflicts=True)
            log.extend(game, rest)
    if rest:
        broadcast.publish(log.game_group(game.pk), {"type": "game.changed", "game": str(game.pk)})
    return game


def _own_loan(player: Player, loan_id: UUID) -> Loan:
    loan = Loan.objects.select_related("deal", "player").filter(pk=loan_id).first()
    if loan is None:
        raise NotFoundError(gettext("That deal was not lent for offline play."))
    if loan.player != player:
        raise ForbiddenError(gettext("That deal was lent to another player."))
    return loan


def _check(deal: Deal, entries: list[Entry], hinted_versions: set[int]) -> dict[str, int]:
    """Replay it before anything is locked. Returns the first version of each hinted position."""
    attempt = Attempt(deal.rules, deal.deck)
    hinted: dict[str, int] = {}

    def note_hint() -> None:
        if attempt.version in hinted_versions:
            hinted.setdefault(attempt.run.position.key, attempt.version)

    note_hint()
    for number, entry in enumerate(entries, 1):
        refusal = gettext("Command %(number)d, “%(command)s”, is not allowed. %(why)s")
        facts = {"number": number, "command": entry.move or entry.action}
        try:
            attempt.apply(entry)
        except MalformedError as error:
            raise InvalidError(refusal % (facts | {"why": error})) from None
        except IllegalError as error:
            why = reason_in_words(error.reason, gettext)
            raise RefusedError(refusal % (facts | {"why": why}), reason=error.reason) from None
        note_hint()
    if attempt.run.strokes > limits.STROKES_A_GAME:
        too_long = gettext("A game is at most %(strokes)d strokes.")
        raise InvalidError(too_long % {"strokes": limits.STROKES_A_GAME})
    return hinted


def _game_for(loan: Loan, sent: OfflineGame) -> Game:
    if game := Game.objects.select_related("deal").filter(pk=sent.id).first():
        if not game.offline or (game.player_id, game.deal_id) != (loan.player_id, loan.deal_id):
            raise InvalidError(gettext("Another game has that id."))
        return game
    starting.check_room_for_a_game(loan.player)
    # A device's calendar may be wrong, but the game lies between the loan and now.
    began: datetime = min(max(sent.began_at, loan.lent_at), timezone.now())
    return Game.objects.create(
        pk=sent.id,
        player=loan.player,
        deal=loan.deal,
        offline=True,
        created_at=began,
        started_at=began,
    )
