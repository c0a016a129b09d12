import pytest
from playwright.sync_api import expect

from tests.support.axe import violations
from tests.support.bot import Bot
from tests.support.table import Table

# The page is under test and not the sampling, so the opening is given and goes unjudged.
_BLUNDER = """
from accounts.models import Player
from games.starting import start_casual
from tests.support.coaching import SOUND_MOVES, coached_deal
from tests.support.games import play

deal, player = coached_deal(), Player.objects.get(username={name!r})
print(play(start_casual(player, deal, deal.par_line[: len(SOUND_MOVES)]), ["d", "resign"]).pk)
"""


def check_accessibility(page):
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


@pytest.mark.thorough
def test_a_loser_sees_the_losing_move_watches_the_win_practises_and_retries(server, new_page):
    bot = Bot(server.url).sign_up()
    game = server.shell(_BLUNDER.format(name=bot.name)).strip()
    page = Table.open(new_page, bot, game, width=320, height=640).page
    page.get_by_role("link", name="Review this game").click()

    expect(page.locator("#headline")).to_contain_text("Move 46 lost the game")
    expect(page.locator("#lesson")).to_contain_text("A mistake", timeout=120_000)
    expect(page.locator("#viewer-next")).to_have_text("Next, the losing move: drawing.")
    check_accessibility(page)
    page.get_by_role("button", name="Next move").click()
    expect(page.locator("#viewer-outlook")).to_have_text("Lost")
    page.get_by_role("slider").fill("3")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#viewer-place")).to_have_text("After move 2 of 46")
    expect(page.locator("#viewer-outlook")).to_have_text("Still winnable")

    page.get_by_role("button", name="Watch the pro").click()
    expect(page.locator("#viewer-title")).to_have_text("The pro's line")
    page.get_by_role("heading", name="With every card known").click()
    page.get_by_role("button", name="Watch the win").click()
    expect(page.locator("#viewer-title")).to_have_text("The winning line")
    expect(page.locator("#viewer-place")).to_have_text("After move 50 of 50")

    page.get_by_role("heading", name="Turning points").click()
    check_accessibility(page)
    page.get_by_role("link", name="Practise: 1 puzzle").click()
    page.get_by_label("Playing the two of clubs").check()
    expect(page.locator(".board-mark.is-from")).to_be_visible()
    check_accessibility(page)
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_text("This one is learned.")).to_be_visible()
    check_accessibility(page)

    page.get_by_role("link", name="See the game").click()
    page.get_by_role("button", name="Retry move 46").click()
    table = Table(page)
    assert table.view()["moves"] == 45
    table.act("Fair hint")
    expect(table.note).to_contain_text("try playing the two of clubs")
