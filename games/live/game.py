"""A game held in memory while its socket is open. The log in the database is the truth."""

from typing import Any

from django.utils.translation import gettext

from common import formats
from common.errors import FinishedError, InvalidError, LimitError, RefusedError, StaleError
from engine import (
    PEEK_PENALTY,
    Action,
    Attempt,
    Entry,
    IllegalError,
    MalformedError,
    Status,
    reason_in_words,
)
from games import hints, limits, log, questions, ranked_runs
from games.live import writer
from games.live.protocol import Request
from games.live.stopwatch import Stopwatch
from games.models import Game, Mode
from realtime.database import in_thread
from solver import Verdict

_QUESTIONS_KEPT = 8


def deal_facts(game: Game) -> dict[str, Any]:
    """The part of the view that never changes."""
    return {
        "mode": game.mode.value,
        "par": game.deal.par,
        "no_win": game.deal.verdict == Verdict.UNWINNABLE,
        "hints_allowed": questions.allows_hints(game),
    }


def by_the_rules(reason: dict[str, str | int]) -> RefusedError:
    return RefusedError(reason_in_words(reason, gettext), reason=reason)


def _entry_of(request: Request, ms: int) -> Entry:
    action = Action(request.type)
    if action is Action.MOVE:
        return Entry(action, ms, request.move or "", request.auto)
    return Entry(action, ms)


class LiveGame:
    """It only ever holds what has been stored, so a failed write leaves nothing to take back."""

    def __init__(self, game: Game, *, by_token: bool = False) -> None:
        """Reads the database."""
        self.game = game
        self.attempt: Attempt = log.replay(game)
        self.last_ms = log.latest(game)[1] if self.version else 0
        self.clock = Stopwatch(max(log.clock_ms(game), self.last_ms), running=bool(game.round_id))
        self._facts = deal_facts(game)
        if game.ran_out:  # Release 1.0 stamped such an ending with the time of closing.
            self._facts["elapsed_ms"] = log.replay(game, self.version - 1).outcome().ms
        self._last_id: str | None = None  # Of the latest command, where this socket sent it.
        self._questions: tuple[str, ...] = ()
        self._is_unmarked_bot = by_token and bool(game.round_id)

    @property
    def version(self) -> int:
        return self.attempt.version

    def view(self) -> dict[str, Any]:
        view = self.attempt.view(self.clock.read())
        view.update(self._facts, away=not self.clock.running)
        view["solution_shown"] = self.game.solution_shown
        return view

    def apply_stored(self, entry: Entry) -> None:
        self.attempt.apply(entry)
        self.clock.catch_up(entry.ms)
        self._last_id, self.last_ms = None, entry.ms

    async def refresh(self) -> None:
        """Take in what other sockets and processes have stored."""
        missed, paid = await in_thread(self._read_missed)
        for entry in missed:
            self.apply_stored(entry)
        self.attempt.run.hints = paid

    def _read_missed(self) -> tuple[list[Entry], int]:
        if self.game.mode is Mode.CASUAL:
            shown = Game.objects.filter(pk=self.game.pk, solution_shown=True)
            self.game.solution_shown = shown.exists()
        missed, hints_given = log.read(self.game, after=self.version)
        return missed, len(hints_given)

    async def submit(self, request: Request) -> Entry | None:
        """Check, store and apply a command. None means that it had been applied before."""
        if request.version > self.version:
            await self.refresh()
        if request.version < self.version and await self._is_repeat(request):
            return None
        await self.check_current(request)
        record = self._checked(request)
        await self.own_up()
        if not await writer.store(record):
            await self.refresh()
            return await self.submit(request)  # Now a repeat, or stale.
        self.attempt.apply(record.entry)
        self._last_id, self.last_ms = request.id, record.entry.ms
        return record.entry

    async def own_up(self) -> None:
        """Called before a command or a hint takes effect, so that a token's cannot be ranked."""
        if self._is_unmarked_bot:
            await in_thread(ranked_runs.mark_as_bots, self.game)
            self._is_unmarked_bot = False

    async def check_current(self, request: Request) -> None:
        """Refuse a request that was not made against the game as it now stands."""
        round_ = self.game.round
        if round_ and round_.closed and self.attempt.status is Status.PLAYING:
            await in_thread(log.resign, self.game, round_.closes_at)
            await self.refresh()
        if self.attempt.status is not Status.PLAYING:
            raise FinishedError(gettext("This game has ended."))
        if request.version != self.version:
            raise StaleError(f"The game is at version {self.version}, not {request.version}.")
        if request.after is not None and not await self._was_accepted(request.after):
            raise StaleError("The command before this one was not accepted.")

    def cost_of_undos(self, undos: int) -> int:
        run = self.attempt.run
        length = list(run.undo_stops())[undos - 1]
        return PEEK_PENALTY * sum(step.revealed for step in run.steps[length:])

    def note_question(self, client_id: str) -> None:
        """A command may follow a question that has not been answered yet."""
        self._questions = (*self._questions[-_QUESTIONS_KEPT:], client_id)

    async def _was_accepted(self, client_id: str) -> bool:
        return (
            client_id in self._questions
            or await self._led_to(client_id, self.version)
            or await in_thread(hints.was_given, self.game, client_id)
        )

    async def _is_repeat(self, request: Request) -> bool:
        return await self._led_to(request.id, request.version + 1, _entry_of(request, 0))

    async def _led_to(self, client_id: str, version: int, sent: Entry | None = None) -> bool:
        if version == self.version and self._last_id is not None:
            return client_id == self._last_id
        return version > 0 and await in_thread(log.was_stored, self.game, version, client_id, sent)

    def _checked(self, request: Request) -> log.Record:
        entry = _entry_of(request, self.clock.read())
        if entry.action is Action.MOVE and request.move is None:
            raise InvalidError("A move command needs a move.")
        self._check_limits(entry.action)
        try:
            ends = self.attempt.would_end(entry)
        except MalformedError as error:
            raise InvalidError(str(error)) from None
        except IllegalError as error:
            raise by_the_rules(error.reason) from None
        first_move = log.is_first_move(self.attempt, entry)
        return log.Record(self.game.pk, self.version + 1, entry, request.id, first_move, ends)

    def _check_limits(self, action: Action) -> None:
        if action is Action.PAUSE and self.game.mode is not Mode.CASUAL:
            raise RefusedError(gettext("Only a casual game can be paused."))
        if action is Action.MOVE and self.attempt.run.strokes >= limits.STROKES_A_GAME:
            raise LimitError(
                gettext("A game is at most %(limit)s strokes.")
                % {"limit": formats.number(limits.STROKES_A_GAME)}
            )
        if action is not Action.RESIGN and self.version >= limits.COMMANDS_A_GAME:
            raise LimitError(
                gettext("A game is at most %(limit)s commands.")
                % {"limit": formats.number(limits.COMMANDS_A_GAME)}
            )
