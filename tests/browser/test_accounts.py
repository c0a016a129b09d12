import secrets

from playwright.sync_api import expect

from tests.support.accounts import PASSWORD
from tests.support.bot import Bot


def test_an_invited_player_joins_as_a_friend_in_their_own_zone(server, new_page):
    host = Bot(server.url).sign_up()
    hosts_page = new_page(host)
    hosts_page.goto("/invite/")
    link = hosts_page.get_by_label("Your link").input_value()

    name = f"nima{secrets.token_hex(4)}"
    page = new_page(width=320, timezone_id="Pacific/Chatham")
    page.goto(link)
    page.get_by_role("link", name="Join and become friends").click()
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password (again)").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()

    expect(page.get_by_text(f"You and {host.name} are now friends.")).to_be_visible()
    assert page.request.get("/api/me").json()["time_zone"] == "Pacific/Chatham"
    hosts_page.goto("/notices/")
    expect(hosts_page.get_by_text(f"{name} is now your friend.")).to_be_visible()
