"""Talking to a game's socket: what a release is asked, and the asking."""

import json

from tests.support.bot import Bot

# The clock, wording and the solver's choice among good answers may change.
FREE = r"/(elapsed_ms|message)$|^/\d+/moves?$"


def _command(kind, version, name=None, **fields):
    return json.dumps({"type": kind, "id": name or f"{kind}{version}", "version": version} | fields)


SCRIPT = [
    (
        {"game": "golf", "wrap": False, "deal": 2},
        [
            _command("undo", 0),
            _command("hint", 0),
            _command("move", 0, move="d"),
            _command("move", 0, move="d"),
            _command("move", 0, "late", move="d"),
            _command("move", 1, move="d", after="move0"),
            _command("move", 2, move="d", after="late"),
            _command("move", 2, move="1X"),
            _command("undo", 2),
            _command("pause", 3),
            _command("move", 4, move="d"),
            _command("resume", 4),
            _command("restart", 5),
            _command("stuck", 6),
            _command("outlook", 6),
            _command("fair_hint", 6),
            _command("solution", 6),
            _command("presence", 6, "away", in_view=False),
            _command("presence", 6, "back", in_view=True),
            _command("ping", 6),
            _command("shuffle", 6),
            "not JSON",
            _command("resign", 6),
            _command("move", 7, move="d"),
        ],
    ),
    (
        {"game": "klondike", "draw": 3, "passes": 3, "deal": 3},
        [
            _command("move", 0, move="7C>1"),
            _command("move", 1, move="AS>f", auto=True),
            _command("undo", 2),
            _command("move", 3, move="7C>f"),
            _command("move", 3, move="AD>f"),
            _command("move", 4, move="d"),
            _command("resign", 5),
        ],
    ),
]


def converse(url, body, messages):
    """The greeting, each reply, and the last that the game's other socket heard."""
    bot = Bot(url)
    path = f"/ws/games/{bot.new_game(**body)}/"
    with bot.socket(path) as socket, bot.socket(path, max_queue=None) as other:
        replies = [json.loads(socket.recv(60))]
        for message in messages:
            socket.send(message)
            replies.append(json.loads(socket.recv(60)))
        while (heard := json.loads(other.recv(60)))["view"]["status"] == "playing":
            pass
    return [*replies, heard]
