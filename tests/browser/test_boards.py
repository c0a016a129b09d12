import time

from playwright.sync_api import expect

from tests.support.bot import Bot
from tests.support.table import Table

REFUSE_CLIPBOARD = """
Object.defineProperty(navigator, "clipboard", {value: undefined});
Object.defineProperty(navigator, "share", {value: undefined});
"""


def test_a_finish_appears_on_an_open_board_and_can_be_shared_with_no_clipboard(server, new_page):
    bot = Bot(server.url).sign_up()
    game_id = bot.new_game(game="golf", daily=True)
    with bot.sit(bot.new_game(game="klondike", daily=True)) as seat:
        seat.send("resign")
    board = new_page()
    board.goto(f"/boards/golf/today/?q={bot.name}")
    expect(board.locator("#board-state")).to_have_text("Live")

    table = Table.open(new_page, bot, game_id, width=320, height=568, fresh=True)
    table.page.evaluate(REFUSE_CLIPBOARD)
    with bot.sit(game_id) as seat:
        seat.send("resign")
    expect(board.get_by_role("row").filter(has_text=bot.name)).to_contain_text("35 left")

    expect(table.result.get_by_role("timer")).to_be_visible()
    assert table.result.evaluate("panel => panel.scrollWidth <= panel.clientWidth")
    table.choose("Share")
    text = table.result.get_by_label("Your result")
    expect(text).to_be_focused()
    selected = text.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)")
    assert "Resigned with 35 cards left" in selected

    table.page.clock.set_fixed_time(time.time() + 24 * 3600)
    expect(table.result.get_by_role("link", name="A new daily is ready")).to_be_visible()
    board.goto(selected.split()[-1])
    expect(board.get_by_role("heading", level=1)).to_have_text("Resigned with 35 cards left")
