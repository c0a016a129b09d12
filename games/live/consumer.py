"""The owner's socket to a game."""

import time
from typing import Any

from django.db import Error as DatabaseError
from django.utils.translation import gettext

from accounts.models import Scope
from common.errors import (
    BusyError,
    FinishedError,
    InvalidError,
    LimitError,
    RefusedError,
    StaleError,
)
from engine import Action, Entry
from games import access, hints, log, ranked_runs
from games.live.casual_clock import Seat
from games.live.game import LiveGame, by_the_rules
from games.live.metrics import COMMAND_SECONDS, HINT_SECONDS
from games.live.open_questions import OpenQuestions
from games.live.protocol import Presence, Request, read_request
from games.questions import QUESTIONS
from realtime.broadcast import layer
from realtime.consumer import CLOSE_GONE, Incoming, SiteConsumer
from realtime.database import in_thread
from realtime.local_layer import Event

_ACTIONS = frozenset(Action)


class GameConsumer(SiteConsumer):
    token_scope = Scope.PLAY
    live: LiveGame
    seat: Seat | None = None

    async def admit(self) -> None:
        self.game_id = str(self.argument("game_id"))
        self.questions = OpenQuestions(self.channel_name, self.player, self.scope)
        await self.join(log.game_group(self.game_id))
        self.lapsed = not await in_thread(self._load)

    def _load(self) -> bool:
        game = access.own_game(self.player, self.game_id)
        try:
            ranked_runs.start_clock(game)
        except FinishedError:
            return False
        if game.round and game.round.closed:
            log.resign(game, game.round.closes_at)
        self.live = LiveGame(game, by_token=self.by_token)
        return True

    async def greet(self) -> None:
        if self.lapsed:
            return await self.close(CLOSE_GONE)
        self.seat = Seat(self.live, self.channel_name)
        await self._show(in_view=True)
        return await self._send_state()

    async def close(self, code: int | bool | None = None, reason: str | None = None) -> None:
        await super().close(code, reason)
        await self._leave()

    async def disconnect(self, code: int) -> None:
        if self.seat:
            self.questions.withdraw()
        await self._leave()

    async def _leave(self) -> None:
        await self._show(in_view=False)
        if self.seat:
            await self.seat.keep()

    async def _show(self, *, in_view: bool) -> None:
        switched = self.seat and await self.seat.show(in_view)
        if switched and (in_view or not self.live.game.tables_in_view):
            watched = {"type": "clock.switched", "game": self.game_id, **self._state()}
            layer().publish(log.game_group(self.game_id), watched)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.live.clock.hear():
            await self._send_state()  # Its page may have counted the time that it slept.
        await super().receive(text_data, bytes_data)
        if self.seat:
            await self.seat.keep()

    async def _heed_presence(self, message: Incoming) -> None:
        in_view = message.read(Presence).in_view
        self.live.clock.doubts_silence = self.live.game.round is None
        await self._show(in_view=in_view)
        await self.send_json({"type": "state", "id": message.id, **self._state()})

    async def clock_asked(self, event: Event) -> None:
        if self.seat and self.live.clock.running:
            self.seat.tell(event["answer_to"])

    async def clock_read(self, event: Event) -> None:
        self.live.clock.catch_up(event["ms"])

    def error_details(self) -> dict[str, Any]:
        return self._state()

    def _state(self) -> dict[str, Any]:
        return {"version": self.live.version, "view": self.live.view()}

    async def _send_state(self) -> None:
        await self.send_json({"type": "state", **self._state()})

    async def handle(self, message: Incoming) -> None:
        began = time.perf_counter()
        if message.type == "presence":
            return await self._heed_presence(message)
        if message.type not in _ACTIONS and message.type not in QUESTIONS:
            raise InvalidError(f"There is no command {message.type[:20]!r}.")
        request = read_request(message)
        if request.type in QUESTIONS:
            return await self._ask(request, began)
        entry = await self.live.submit(request)
        state = self._state()
        await self.send_json({"type": "state", "id": request.id, **state})
        if entry:
            self._publish(state, entry)
        return COMMAND_SECONDS.observe(time.perf_counter() - began)

    def _publish(self, state: dict[str, Any], entry: Entry | None = None) -> None:
        event = {"type": "game.changed", "game": self.game_id, "sender": self.channel_name}
        layer().publish_state(log.game_group(self.game_id), {**event, **state, "entry": entry})

    async def game_changed(self, event: Event) -> None:
        """Another socket, or the server, has changed the game."""
        if event.get("entry") and event["version"] == self.live.version + 1:
            action, *rest = event["entry"]
            self.live.apply_stored(Entry(Action(action), *rest))
            self.live.attempt.run.hints = max(self.live.attempt.run.hints, event["view"]["hints"])
            await self._send_state()
        else:
            await self.catch_up()

    async def catch_up(self) -> None:
        live = self.live
        before = live.version, live.attempt.run.hints, live.game.solution_shown
        await live.refresh()
        if before != (live.version, live.attempt.run.hints, live.game.solution_shown):
            await self._send_state()

    async def _ask(self, request: Request, began: float) -> None:
        live, is_hint = self.live, request.type == "hint"
        if request.version > live.version:
            await live.refresh()
        is_old_hint = is_hint and request.version < live.version
        if is_old_hint and await in_thread(hints.was_given, live.game, request.id):
            await self.send_json({"type": "state", "id": request.id, **self._state()})
            return
        await live.check_current(request)
        if not QUESTIONS[request.type].allowed(live.game):
            raise RefusedError(gettext("That help is not allowed in this game."))
        if live.attempt.paused:
            raise by_the_rules({"code": "paused"})
        await live.own_up()
        if is_hint and (line := await in_thread(hints.stored_win, live.game, live.attempt.run)):
            await self._give_hint(request, hints.winning_hint(line), began)
        else:
            self.questions.ask(self.game_id, request)
        live.note_question(request.id)

    async def question_answered(self, event: Event) -> None:
        asked, answer = self.questions.take(event["ticket"]), event["answer"]
        if asked is None:
            return
        request = asked.request
        try:
            if request.version != self.live.version:
                raise StaleError(gettext("The game moved on before the answer was ready."))
            if answer is None:
                raise BusyError(gettext("The solver is busy. It has cost you nothing: try again."))
            if "refused" in answer:
                raise LimitError(answer["refused"])
            if request.type == "hint":
                await self._give_hint(request, answer, asked.at)
            elif request.type == "solution" and answer["moves"]:
                await self._give_solution(request, answer)
            else:
                await self._reply(request, answer)
        except RefusedError as error:
            await self.send_error(error, request.id)
        except DatabaseError:
            await self.send_error(
                BusyError(gettext("That could not be saved. Try again.")), request.id
            )

    async def _give_hint(self, request: Request, answer: hints.Answer, began: float) -> None:
        run, hint = self.live.attempt.run, dict(answer)
        line = hint.pop("line")
        if hint.get("undos"):
            hint["undos_cost"] = self.live.cost_of_undos(hint["undos"])
        try:
            paid = await in_thread(
                hints.charge, self.live.game, request.version, run.position.key, line, request.id
            )
        except StaleError:
            await self.live.refresh()
            raise
        is_new, run.hints = paid != run.hints, paid
        await self._reply(request, {**hint, "hints": paid, "total": run.total})
        if is_new:
            self._publish(self._state())
        HINT_SECONDS.observe(time.perf_counter() - began)

    async def _give_solution(self, request: Request, answer: hints.Answer) -> None:
        try:
            await in_thread(log.note_solution_shown, self.live.game, request.version)
        except StaleError:
            await self.live.refresh()
            raise
        await self._reply(request, answer)
        self._publish(self._state())

    async def _reply(self, request: Request, answer: hints.Answer) -> None:
        head = {"type": request.type, "id": request.id, "version": request.version}
        await self.send_json(head | answer)
