"""The commands that a game's socket takes."""

import msgspec

from accounts.errors import InvalidError
from realtime.consumer import ID_LENGTH, Incoming


class Request(msgspec.Struct, gc=False):
    type: str
    id: str
    version: int
    after: str | None = None
    move: str | None = None
    auto: bool = False


_decode = msgspec.json.Decoder(Request).decode


def read_request(message: Incoming) -> Request:
    if message.id is None:
        raise InvalidError(f"A command needs an id: a string of up to {ID_LENGTH} characters.")
    try:
        return _decode(message.text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InvalidError(f"{error}.") from None
