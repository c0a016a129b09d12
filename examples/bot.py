"""A bot that plays Golf through the public API: any card that fits, or else a draw.

Needs `httpx` and `websockets`. Usage: python bot.py [ADDRESS]
"""

import json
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


def play(site: str) -> dict[str, Any]:
    with httpx.Client(base_url=site, timeout=60) as http:
        http.get("/")  # Any page sets the CSRF cookie.
        created = http.post(
            "/api/games",
            json={"game": "golf", "level": "easy"},
            headers={"X-CSRFToken": http.cookies["csrftoken"], "Origin": site},
        ).raise_for_status()
        cookie = f"sessionid={http.cookies['sessionid']}"

    address = f"{site.replace('http', 'ws', 1)}/ws/games/{created.json()['id']}/"
    with connect(address, additional_headers={"Cookie": cookie, "Origin": site}) as socket:
        state = json.loads(socket.recv())
        while state["view"]["status"] == "playing":
            command = {"id": uuid.uuid4().hex, "version": state["version"], **choose(state["view"])}
            socket.send(json.dumps(command))
            state = json.loads(socket.recv())
    return dict(state["view"])


if __name__ == "__main__":
    end = play(sys.argv[1].rstrip("/") if len(sys.argv) > 1 else "http://127.0.0.1:8000")
    print(f"{end['status']} after {end['strokes']} strokes (par {end['par']})")
