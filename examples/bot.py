"""A bot that plays Golf through the public API: any card that fits, or else a draw.

Needs `httpx` and `websockets`. As a guest it plays an easy deal. Given a name, it signs in,
marks that account as a bot for good, and plays today's daily.
"""

import argparse
import getpass
import json
import os
import sys
import uuid
from typing import Any

import httpx
from websockets.sync.client import connect

RANKS = "A23456789TJQK"


def choose(view: dict[str, Any]) -> dict[str, str]:
    top = RANKS.index(view["waste"][-1][0])
    gaps = (1, 12) if view["rules"]["wrap"] else (1,)
    for column in view["piles"]:
        if column and abs(RANKS.index(column[-1][0]) - top) in gaps:
            return {"type": "move", "move": column[-1]}
    return {"type": "move", "move": "d"} if view["stock"] else {"type": "resign"}


def write(http: httpx.Client, method: str, path: str, **body: Any) -> httpx.Response:
    token = http.cookies["csrftoken"]  # Read each time, as signing in changes it.
    answer = http.request(method, path, headers={"X-CSRFToken": token}, **body)
    if answer.is_error:
        sys.exit(f"{method} {path}: {answer.status_code} {answer.text[:200]}")
    return answer


def sign_in(http: httpx.Client, name: str) -> None:
    form = {"login": name, "password": os.environ.get("BOT_PASSWORD") or getpass.getpass()}
    if not write(http, "POST", "/accounts/login/", data=form).is_redirect:
        sys.exit("That name and password were refused.")
    write(http, "PATCH", "/api/me", json={"bot": True})


def play(site: str, game_id: str, session: str) -> dict[str, Any]:
    address = f"{site.replace('http', 'ws', 1)}/ws/games/{game_id}/"
    headers = {"Cookie": f"sessionid={session}", "Origin": site}
    with connect(address, additional_headers=headers) as socket:
        reply = json.loads(socket.recv())
        while reply["view"]["status"] == "playing":
            command = {"id": uuid.uuid4().hex, "version": reply["version"], **choose(reply["view"])}
            socket.send(json.dumps(command))
            # States without our id come from the game's other sockets.
            while (reply := json.loads(socket.recv())).get("id") != command["id"]:
                pass
            if reply["type"] == "error" and reply["code"] not in ("stale", "busy", "finished"):
                sys.exit(reply["message"])
    return dict(reply["view"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", nargs="?", default="http://127.0.0.1:8000")
    parser.add_argument("--name", help="its password is asked for, or read from BOT_PASSWORD")
    arguments = parser.parse_args()
    site = arguments.site.rstrip("/")
    with httpx.Client(base_url=site, headers={"Origin": site}, timeout=60) as http:
        http.get("/")  # Any page sets the CSRF cookie.
        if arguments.name:
            sign_in(http, arguments.name)
        deal = {"daily": True} if arguments.name else {"level": "easy"}
        game = write(http, "POST", "/api/games", json={"game": "golf", **deal}).json()
        end = play(site, game["id"], http.cookies["sessionid"])
    print(f"{end['status']} after {end['strokes']} strokes (par {end['par']})")


if __name__ == "__main__":
    main()
