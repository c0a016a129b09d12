import re

import pytest
from playwright.sync_api import expect

from tests.support.bot import PASSWORD
from tests.support.server import Server
from tests.support.table import Table


def sign_up(page, name):
    page.goto("/accounts/signup/")
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    token = next(c["value"] for c in page.context.cookies() if c["name"] == "csrftoken")
    quiet = {"guide_seen": ["golf", "klondike"], "safe_home": False}
    assert page.request.patch("/api/preferences", data=quiet, headers={"X-CSRFToken": token}).ok


def win_daily(page, solitaire, line, hints):
    page.goto("/")
    page.locator(f'form[action="/daily/{solitaire}/"] button').click()
    table = Table(page)
    for number, move in enumerate(line[:hints]):
        table.act("Hint")
        expect(table.note).to_contain_text(re.compile("proven", re.IGNORECASE))
        table.play([move])
        assert table.view()["hints"] == number + 1
    table.play(line[hints:])
    table.expect_win()
    return table


@pytest.mark.thorough
def test_two_players_sign_up_win_both_dailies_and_meet_on_the_board(new_page, new_data):
    with Server(new_data()) as site:
        lines = {solitaire: site.par_line(solitaire) for solitaire in ("golf", "klondike")}
        pages = {}
        for name, width, hints in (("hinted", 390, 3), ("unaided", 1280, 0)):
            page = pages[name] = new_page(width=width, base_url=site.url, timezone_id="UTC")
            sign_up(page, name)
            for solitaire, line in lines.items():
                table = win_daily(page, solitaire, line, hints)
                expect(table.result).to_contain_text(re.compile("par", re.IGNORECASE))
                expect(table.result.locator("#standing")).to_contain_text("1st")

        page = pages["hinted"]
        for solitaire in lines:
            page.goto(f"/boards/{solitaire}/today/")
            expect(page.locator("tbody tr")).to_contain_text(["unaided", "hinted"])

        page.goto("/friends/?q=unaided")
        page.get_by_role("button", name=re.compile("^(Add|Ask)")).click()
        pages["unaided"].goto("/friends/")
        pages["unaided"].get_by_role("button", name="Accept").click()
        page.goto("/friends/")
        expect(page.get_by_role("main")).to_contain_text("unaided")
        rows = page.request.get("/api/friends").json()["rows"]
        streaks = {row["player"]: (row["streak"], row["best_streak"]) for row in rows}
        assert streaks == {"hinted": (1, 1), "unaided": (1, 1)}
    assert not site.errors()
