"""A racer's or a watcher's socket to a race. It carries progress, and never a card."""

import time
from typing import Any, Literal

import msgspec
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Scope
from common.errors import ForbiddenError, InvalidError, LimitError
from games import log
from realtime.broadcast import layer
from realtime.consumer import Incoming
from realtime.database import in_thread
from realtime.local_layer import Event
from together import limits, lookup, watching
from together.live.base import MemberConsumer
from together.live.ticker import Ticker
from together.models import Race
from together.races import lobby, referee, state
from together.races.state import Progress, Snapshot

REACTIONS = {
    "luck": gettext_lazy("Good luck!"),
    "nice": gettext_lazy("Nice!"),
    "oops": gettext_lazy("Oops!"),
    "close": gettext_lazy("So close!"),
    "gg": gettext_lazy("Good game!"),
}
BEAT_SECONDS = 3


class Command(msgspec.Struct):
    type: Literal["ready", "start", "leave", "remove", "react"]
    ready: bool = True
    lane: int = -1
    reaction: str = ""


def _seated(race: Snapshot) -> set[int]:
    return {row["player_id"] for row in race["racers"]}


def _look_after(racer_ids: set[int], keys: set[str]) -> dict[str, int]:
    referee.note_present(racer_ids)
    races = Race.objects.filter(pk__in=keys)
    referee.attend_due(races)
    return dict(races.values_list("pk", "version"))


async def _beat(sockets: list["RaceConsumer"]) -> None:
    """Keep this process's racers present, and wake any socket that has missed a change."""
    racer_ids = {socket.racer_id for socket in sockets if socket.racer_id}
    versions = await in_thread(_look_after, racer_ids, {socket.key for socket in sockets})
    for socket in sockets:
        if (version := versions.get(socket.key, 0)) > socket.race["version"]:
            layer().post(socket.channel_name, {"type": "race.reached", "version": version})


ticker = Ticker(BEAT_SECONDS, _beat)


class RaceConsumer(MemberConsumer):
    token_scope = Scope.PLAY
    race: Snapshot
    racer_id: int | None = None

    async def admit(self) -> None:
        self.key: str = self.argument("key")
        self.progress: dict[str, Progress] = {}
        self.reacted_at = -float(limits.SECONDS_BETWEEN_REACTIONS)
        await self.join(state.race_group(self.key))
        await self._take(await in_thread(self._load))

    def _load(self) -> Snapshot:
        race = state.find(self.key)
        watching.check_may_follow(self.member, race)
        seat = lobby.seat_of(self.member, race)
        self.racer_id = seat.pk if seat else None
        self.muted = set(lookup.parted_from(self.member))
        if seat:
            referee.note_present([seat.pk])
        return state.snapshot(referee.current(self.key))

    async def _take(self, race: Snapshot) -> None:
        """Follow each run that is new to this socket, and only then read where it stands."""
        self.race = race
        rows = (row for row in race["racers"] if row["player_id"] == self.member.pk)
        own: dict[str, Any] = next(rows, {})
        self.lane: int | None = own.get("lane")
        self.own_game: str | None = own.get("game")
        unknown = [game for game in state.games_in_play(race) if game not in self.progress]
        for game in unknown:
            await self.join(log.game_group(game))
            self.progress[game] = Progress(0, race["cards"], 0)
        if unknown and race["starts_at"] <= state.epoch_ms(timezone.now()):
            self.progress |= await in_thread(state.stored_progress, unknown)

    async def greet(self) -> None:
        ticker.add(self)
        await self._send_race()

    def release(self) -> None:
        ticker.discard(self)

    async def _send_race(self) -> None:
        head = {"type": "race", "now": state.epoch_ms(timezone.now()), "you": self.lane}
        await self.send_json(head | {"race": state.with_progress(self.race, self.progress)})

    async def catch_up(self) -> None:
        race = await in_thread(self._load)
        self.progress.clear()
        await self._take(race)
        await self._send_race()

    async def access_changed(self, event: Event) -> None:
        await self.catch_up()

    async def race_reached(self, event: Event) -> None:
        if event["version"] > self.race["version"]:
            await self.catch_up()

    async def race_changed(self, event: Event) -> None:
        if event["race"]["version"] <= self.race["version"]:
            return
        seated_before = _seated(self.race)
        await self._take(event["race"])
        # Who is seated decides whether a watcher may stay, and may have made a racer of them.
        keeps_seat = self.racer_id and self.lane is not None
        is_unaffected = keeps_seat or _seated(self.race) == seated_before
        await (self._send_race() if is_unaffected else self.catch_up())

    async def game_changed(self, event: Event) -> None:
        """The event holds the owner's whole view. Only two numbers of it go any further."""
        game, view = event["game"], event.get("view")
        if view is None or game not in self.progress:
            return  # An ending by the server, which the referee announces.
        if event["version"] <= self.progress[game].version:
            return
        cards_left, strokes = view["cards_left"], view["strokes"]
        self.progress[game] = Progress(event["version"], cards_left, strokes)
        if game != self.own_game:  # Its own socket has just said more.
            await self.send_json(
                {"type": "progress", "game": game, "cards_left": cards_left, "strokes": strokes}
            )

    async def race_reacted(self, event: Event) -> None:
        if event["player_id"] not in self.muted:
            text = str(REACTIONS[event["reaction"]])
            await self.send_json({"type": "reaction", "lane": event["lane"], "text": text})

    async def handle(self, message: Incoming) -> None:
        command = message.read(Command)
        match command.type:
            case "ready":
                await in_thread(lobby.set_ready, self.member, self.key, command.ready)
            case "start":
                await in_thread(lobby.start, self.member, self.key)
            case "leave":
                await in_thread(lobby.leave, self.member, self.key)
            case "remove":
                await in_thread(lobby.remove, self.member, self.key, command.lane)
            case "react":
                self._react(command.reaction)
        await self.send_json({"type": "done", "id": message.id})

    def _react(self, reaction: str) -> None:
        if self.lane is None:
            raise ForbiddenError(_("Only racers can react."))
        if reaction not in REACTIONS:
            raise InvalidError(f"A reaction is one of {', '.join(REACTIONS)}.")
        if time.monotonic() - self.reacted_at < limits.SECONDS_BETWEEN_REACTIONS:
            raise LimitError(_("One reaction a second at most."))
        self.reacted_at = time.monotonic()
        said = {"lane": self.lane, "player_id": self.member.pk, "reaction": reaction}
        layer().publish(state.race_group(self.key), {"type": "race.reacted", **said})
