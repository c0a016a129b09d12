"""A bot that plays Golf and Klondike as the pro would, from only what the socket shows it.

Needs `patience-club`, `httpx` and `websockets`, and a token with the scope `play` in
PATIENCE_TOKEN. A daily that it plays uses up that account's one run, and is not ranked.
"""

import argparse
import json
import os
import sys
import time
import uuid
from typing import Any

import httpx
from websockets.sync.client import ClientConnection, connect

from solver.judging import Sight, fair_plan


def start(http: httpx.Client, deal: dict[str, Any]) -> str:
    while (answer := http.post("/api/games", json=deal)).status_code == 429:
        time.sleep(int(answer.headers["Retry-After"]))
    if answer.is_error:
        sys.exit(answer.json()["message"])
    return str(answer.json()["id"])


def send(socket: ClientConnection, version: int, command: dict[str, str]) -> Any:
    sent = {"id": uuid.uuid4().hex, "version": version, **command}
    socket.send(json.dumps(sent))
    while (reply := json.loads(socket.recv())).get("id") != sent["id"]:
        pass  # That came from another socket on the same game.
    return reply


def play(socket: ClientConnection) -> Any:
    state = json.loads(socket.recv())
    while state["view"]["status"] == "playing":
        plan = fair_plan(Sight.from_view(state["view"]))
        commands = [{"type": "move", "move": str(move)} for move in plan] or [{"type": "resign"}]
        for command in commands:
            state = send(socket, state["version"], command)
            if state["type"] == "error":
                if state["code"] not in ("stale", "busy", "finished"):
                    sys.exit(state["message"])
                break  # An error has the view too, so plan again from there.
    return state["view"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", nargs="?", default="http://127.0.0.1:8000")
    parser.add_argument("--daily", action="store_true", help="in place of easy deals")
    arguments = parser.parse_args()
    site = arguments.site.rstrip("/")
    token = os.environ.get("PATIENCE_TOKEN") or parser.error("set PATIENCE_TOKEN")
    headers = {"Authorization": f"Bearer {token}"}
    deal = {"daily": True} if arguments.daily else {"level": "easy"}
    with httpx.Client(base_url=site, headers=headers, timeout=60) as http:
        for game in ("golf", "klondike"):
            game_id = start(http, {"game": game, **deal})
            address = f"{site.replace('http', 'ws', 1)}/ws/games/{game_id}/"
            with connect(address, additional_headers=headers) as socket:
                end = play(socket)
            print(f"{game}: {end['status']} after {end['strokes']} strokes (par {end['par']})")


if __name__ == "__main__":
    main()
