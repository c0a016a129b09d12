"""A casual game's clock runs only while its player is looking at the table."""

from playwright.sync_api import expect

from tests.support.table_deals import GOLF

_HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
_STANDS = """async (away) => {
  const { session } = await import(document.querySelector('[src*="table/table."]').src);
  const turn = () => new Promise((go) => setTimeout(go, 20));
  for (let tries = 0; tries < 1500 && session.view.away !== away; tries++) await turn();
  const before = session.elapsedMs;
  await turn();
  return session.elapsedMs === before;
}"""


def test_the_clock_stands_while_the_page_is_hidden(sit):
    table = sit(GOLF, ["d"])
    for hidden in (True, False):
        table.page.evaluate(_HIDE, hidden)
        assert table.page.evaluate(_STANDS, hidden) is hidden


def test_a_newcomers_clock_waits_behind_the_guide_until_the_first_move(sit):
    table = sit(GOLF, preferences={"guide_seen": []})
    expect(table.page.locator("#guide")).to_be_visible()
    assert table.page.evaluate(_STANDS, True)
    table.press("d")
    assert not table.page.evaluate(_STANDS, False)
