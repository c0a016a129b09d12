"""The base of every socket: origin and session checks, limits, and tolerant JSON."""

import asyncio
import builtins
import logging
from collections import Counter
from typing import Any, ClassVar, NamedTuple, TypeVar

import msgspec
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error as DatabaseError
from django.utils import translation
from django.utils.translation import gettext

from accounts import admission, tokens
from accounts.models import Player, Scope
from common import api_faults
from common.catalogues import ENGLISH
from common.errors import BusyError, InvalidError, LimitError, RefusedError
from realtime import limits, origin
from realtime.broadcast import layer, player_group
from realtime.database import in_thread
from realtime.local_layer import Event
from realtime.metrics import OPEN_SOCKETS

logger = logging.getLogger(__name__)
Shape = TypeVar("Shape")

CLOSE_FORBIDDEN = 4403
CLOSE_GONE = 4410
CLOSE_TOO_MANY = 4429
CLOSE_TRY_AGAIN = 4503

ID_LENGTH = 64

# Queued messages are refused without ever waiting, so a flood would otherwise hold the event loop.
_FLOOD_PAUSE_SECONDS = 0.001
_OPENING_AND_CLOSING = ("websocket.connect", "websocket.disconnect")


class Incoming(NamedTuple):
    """A client's message, read as far as every socket can."""

    type: str
    id: str | None
    text: str

    def read(self, shape: builtins.type[Shape]) -> Shape:
        try:
            return msgspec.json.decode(self.text, type=shape)
        except (msgspec.DecodeError, RecursionError) as error:
            raise InvalidError(api_faults.message_in_words(error)) from None


class _Envelope(msgspec.Struct):
    type: Any = None
    id: Any = None


_read_envelope = msgspec.json.Decoder(_Envelope).decode


def is_id(value: object) -> bool:
    return isinstance(value, str) and len(value) <= ID_LENGTH and "\0" not in value


class SiteConsumer(AsyncWebsocketConsumer):
    """Subclasses write ``admit``, ``greet`` and ``handle``, and a method for each layer event.

    One message or event is handled at a time. Raising ``RefusedError`` turns the socket away in
    ``admit``, and is sent as an error elsewhere. Handlers reach the database by ``in_thread``.
    """

    _sockets_by_player: ClassVar[Counter[int]] = Counter()

    token_scope: ClassVar[Scope | None] = None  # What a token needs here. None lets none in.

    player: Player | None = None  # None for a visitor with no session.
    language = ENGLISH

    async def admit(self) -> None:
        """Check access, join groups and load what is needed, before the socket is accepted."""

    async def greet(self) -> None:
        """Send the first message."""

    async def handle(self, message: Incoming) -> None:
        raise InvalidError(f"This socket takes no message of type {message.type[:20]!r}.")

    async def catch_up(self) -> None:
        """Called when events may have been missed."""

    def error_details(self) -> dict[str, Any]:
        """Fields that every error on this socket carries."""
        return {}

    def argument(self, name: str) -> Any:
        """A part of the socket's route."""
        return self.scope["url_route"]["kwargs"][name]

    async def join(self, group: str) -> None:
        await layer().group_add(group, self.channel_name)

    async def send_json(self, message: dict[str, Any]) -> None:
        await self.send(msgspec.json.encode(message).decode())

    async def send_error(self, error: RefusedError, message_id: str | None) -> None:
        head = {"type": "error", "id": message_id, "code": error.code, "message": str(error)}
        reason = {"reason": error.reason} if error.reason else {}
        await self.send_json(head | reason | self.error_details())

    async def close(self, code: int | bool | None = None, reason: str | None = None) -> None:
        """Nothing more is handled, whether or not the client answers the close."""
        await super().close(code, reason)
        self._open = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Two plain loops, where Channels makes a task and hops to a thread for every message.
        self.scope, self.base_send = scope, send
        self.channel_layer = layer()
        self.channel_name = await layer().new_channel()
        self.turn = asyncio.Lock()
        self._allowance = limits.Allowance()
        self._open = False
        self._counted_for: int | None = None
        listener = asyncio.create_task(self._listen())
        OPEN_SOCKETS.labels(type(self).__name__).inc()
        try:
            while True:
                await self.dispatch(await receive())
        except StopConsumer:
            pass
        finally:
            listener.cancel()
            OPEN_SOCKETS.labels(type(self).__name__).dec()
            if player_id := self._counted_for:
                self._sockets_by_player[player_id] -= 1
                if not self._sockets_by_player[player_id]:
                    del self._sockets_by_player[player_id]
            await layer().close_channel(self.channel_name)

    async def _listen(self) -> None:
        while True:
            event = await layer().receive(self.channel_name)
            translation.activate(self.language)  # This task began before it was known.
            try:
                await self.dispatch(event)
            except RefusedError:
                await self.close(CLOSE_FORBIDDEN)
            except Exception:
                logger.exception("A socket could not handle %s", event["type"])
                await self.close(CLOSE_TRY_AGAIN)

    async def dispatch(self, message: Any) -> None:
        # Groups are shared between kinds of socket, and not every event concerns each.
        handler = getattr(self, get_handler_name(message), None)
        async with self.turn:
            if handler and (self._open or message["type"] in _OPENING_AND_CLOSING):
                await handler(message)

    async def connect(self) -> None:
        # No page can set this header on a socket, so with it the origin does not matter.
        self._secret = origin.token_secret(self.scope)
        if not self.by_token and not origin.is_own_origin(self.scope):
            return await self.close(CLOSE_FORBIDDEN)
        self._session_key = origin.session_key(self.scope)
        try:
            self.player = await in_thread(self._identify)
            self.language = origin.language(self.scope, self.player)
            translation.activate(self.language)
            if self.player:
                if self._sockets_by_player[self.player.pk] >= limits.SOCKETS_A_PLAYER:
                    return await self._turn_away_one_too_many()
                # Counted before anything is awaited, or sockets opened together would all pass.
                self._counted_for = self.player.pk
                self._sockets_by_player[self.player.pk] += 1
                await self.join(player_group(self.player.pk))
            if self.by_token:  # It may have been revoked before this socket could hear of it.
                await in_thread(self._identify)
            admission.check_may_look(self.player)
            await self.admit()
        except (RefusedError, DatabaseError):
            return await self.close()
        await self.accept()
        self._open = True
        return await self.greet()

    @property
    def by_token(self) -> bool:
        return self._secret is not None

    def _identify(self) -> Player | None:
        if self._secret is None:
            return origin.player_of(self._session_key)
        token = tokens.find(self._secret)
        tokens.check_scope(token, self.token_scope)
        self._session_key = token.session_key
        return token.player

    async def _turn_away_one_too_many(self) -> None:
        await self.accept()
        message = gettext("You have %(limit)s connections open: close some tabs.") % {
            "limit": limits.SOCKETS_A_PLAYER
        }
        await self.send_json({"type": "error", "id": None, "code": "limit", "message": message})
        await self.close(CLOSE_TOO_MANY)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        message_id, within_rate = None, self._allowance.take()
        if not within_rate:
            await asyncio.sleep(_FLOOD_PAUSE_SECONDS)
        try:
            envelope = self._open_envelope(text_data)
            message_id = envelope.id if is_id(envelope.id) else None
            if not within_rate:
                raise LimitError(
                    gettext("Slow down: %(limit)s commands a second at most.")
                    % {"limit": limits.COMMANDS_A_SECOND}
                )
            if not isinstance(envelope.type, str):
                raise InvalidError("A message needs a type.")
            if envelope.type == "ping":
                await self.send_json({"type": "pong", "id": message_id})
            else:
                await self.handle(Incoming(envelope.type, message_id, text_data or ""))
        except RefusedError as error:
            await self.send_error(error, message_id)
        except DatabaseError as error:
            logger.error("The database failed a socket: %s", error)
            await self.send_error(
                BusyError(gettext("That could not be saved. Try again.")), message_id
            )

    @staticmethod
    def _open_envelope(text: str | None) -> _Envelope:
        if text is None:
            raise InvalidError("Messages are JSON text, not bytes.")
        if len(text) > limits.MESSAGE_CHARACTERS:
            raise LimitError(f"A message is at most {limits.MESSAGE_CHARACTERS} characters.")
        try:
            return _read_envelope(text)
        except msgspec.DecodeError:
            raise InvalidError(gettext("A message must be one JSON object.")) from None
        except RecursionError:
            raise InvalidError("That message is nested too deeply.") from None

    async def access_revoked(self, event: Event) -> None:
        if event["session"] in (None, self._session_key):
            await self.close(CLOSE_FORBIDDEN)

    async def layer_resumed(self, event: Event) -> None:
        """The link between processes was down, so a sign-out or a move may have gone unheard."""
        if self.player != await in_thread(self._identify):
            await self.close(CLOSE_FORBIDDEN)
        else:
            await self.catch_up()
