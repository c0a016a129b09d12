"""The commands that a game's socket takes."""

import msgspec

from common.errors import InvalidError
from realtime.consumer import ID_LENGTH, Incoming, is_id


class Request(msgspec.Struct, gc=False):
    type: str
    id: str
    version: int
    after: str | None = None
    move: str | None = None
    auto: bool = False


class Presence(msgspec.Struct, gc=False):
    in_view: bool


_decode = msgspec.json.Decoder(Request).decode


def read_presence(message: Incoming) -> Presence:
    try:
        return msgspec.json.decode(message.text, type=Presence)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InvalidError(f"{error}.") from None


def read_request(message: Incoming) -> Request:
    if message.id is None:
        raise InvalidError(f"A command needs an id: a string of up to {ID_LENGTH} characters.")
    try:
        request = _decode(message.text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InvalidError(f"{error}.") from None
    if request.after is not None and not is_id(request.after):
        raise InvalidError("A command's after is the id of the one before it.")
    return request
