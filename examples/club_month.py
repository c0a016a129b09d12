"""Charts a club's month as SVG: each leading member's points, adding up day by day.

Needs `httpx`, and a member's token with the scope `read` in PATIENCE_TOKEN.
"""

import argparse
import calendar
import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from html import escape
from itertools import accumulate
from pathlib import Path
from typing import Any

import httpx

COLOURS = ["#0072b2", "#d55e00", "#007a59", "#a8477c", "#8a6d00", "#5b4bb7", "#444444", "#007c91"]
LEFT, TOP, WIDTH, HEIGHT = 60, 60, 520, 300


def get(http: httpx.Client, address: str) -> Any:
    answer = http.get(address)
    return answer.json() if answer.is_success else sys.exit(answer.json()["message"])


def points_by_day(http: httpx.Client, club_id: str, month: str) -> tuple[str, dict[str, list[int]]]:
    """The month's own name, and each member's points on each of its days up to the last played."""
    address = f"/api/clubs/{club_id}/results?period={month}&limit=200"
    rows: list[Any] = []
    while address:
        page = get(http, address)
        address, rows = page["next"], rows + page["rows"]
    if not rows:
        sys.exit("Nobody in the club played for rank in that month.")
    points: dict[str, list[int]] = defaultdict(lambda: [0] * int(rows[-1]["day"][-2:]))
    for row in rows:
        points[row["player"]][int(row["day"][-2:]) - 1] += row["points"]
    return page["period"], points


def chart(title: str, days: int, points: dict[str, list[int]]) -> Iterator[str]:
    leaders = sorted(points.items(), key=lambda each: -sum(each[1]))
    top = (sum(leaders[0][1]) // 100 + 1) * 100
    yield '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 840 400" font-family="sans-serif">'
    yield '<rect width="840" height="400" fill="white"/>'
    yield f'<text x="{LEFT}" y="34" font-size="22">{escape(title)}</text>'
    for quarter in range(5):
        y = TOP + HEIGHT * (4 - quarter) / 4
        yield f'<path d="M{LEFT} {y}h{WIDTH}" stroke="#ddd"/>'
        yield f'<text x="{LEFT - 8}" y="{y + 5}" text-anchor="end">{top * quarter // 4}</text>'
    for day in range(1, days + 1, 7):
        x = LEFT + WIDTH * day / days
        yield f'<text x="{x:.0f}" y="{TOP + HEIGHT + 24}" text-anchor="middle">{day}</text>'
    for place, ((name, each_day), colour) in enumerate(zip(leaders, COLOURS, strict=False)):
        line = " ".join(
            f"{LEFT + WIDTH * day / days:.1f},{TOP + HEIGHT * (1 - total / top):.1f}"
            for day, total in enumerate(accumulate(each_day, initial=0))
        )
        label = escape(f"{name}: {sum(each_day)}")
        yield f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2.5"/>'
        yield f'<text x="{LEFT + WIDTH + 20}" y="{TOP + 26 * place}" fill="{colour}">{label}</text>'
    yield "</svg>"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", nargs="?", default="http://127.0.0.1:8000")
    parser.add_argument("--club", help="its name, if you are in several")
    parser.add_argument("--month", default="month", help="such as 2026-12; this one by default")
    parser.add_argument("--output", type=Path, default=Path("club.svg"))
    arguments = parser.parse_args()
    if not re.fullmatch(r"month|\d{4}-\d\d", arguments.month):
        parser.error("give the month as in 2026-12")
    token = os.environ.get("PATIENCE_TOKEN") or parser.error("set PATIENCE_TOKEN")
    with httpx.Client(
        base_url=arguments.site, headers={"Authorization": f"Bearer {token}"}
    ) as http:
        clubs = get(http, "/api/clubs")["rows"]
        if not clubs:
            sys.exit("That token's player is in no club.")
        chosen = [club for club in clubs if arguments.club in (None, club["name"])]
        if len(chosen) != 1:
            sys.exit(f"Name one of your clubs with --club: {[club['name'] for club in clubs]}")
        month, points = points_by_day(http, chosen[0]["id"], arguments.month)
    days = calendar.monthrange(*map(int, month.split("-")))[1]
    drawn = chart(f"{chosen[0]['name']}: points in {month}", days, points)
    arguments.output.write_text("\n".join(drawn), encoding="utf-8")
    print(f"Wrote {arguments.output}")


if __name__ == "__main__":
    main()
