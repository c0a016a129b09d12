"""The whole protocol of a game's socket. Each reply carries the id of the message that it answers.

Sent       Fields beside type and id   Reply      With
move       version, after, move, auto  state      version, view
undo       version, after              state
restart    version, after              state
resign     version, after              state
pause      version, after              state
resume     version, after              state
presence   in_view                     state
ping                                   pong
hint       version, after              hint       version, outlook, move, hints, total; when lost,
                                                  undos and undos_cost
fair_hint  version, after              fair_hint  version, move, message
outlook    version, after              outlook    version, outlook
solution   version, after              solution   version, outlook, moves
stuck      version, after              stuck      version, stuck

Any may get an `error` instead, with its code, a message, version and view. A `state` with no id
opens the socket, and follows each change made elsewhere. Commands are `engine.Action`, and
`games/questions.py` says who may ask each question and what answers it.
"""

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


def read_request(message: Incoming) -> Request:
    if message.id is None:
        raise InvalidError(f"A command needs an id: a string of up to {ID_LENGTH} characters.")
    request = message.read(Request)
    if request.after is not None and not is_id(request.after):
        raise InvalidError("A command's after is the id of the one before it.")
    return request
