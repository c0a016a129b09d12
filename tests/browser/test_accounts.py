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
    expect(page.locator("input[data-device-zone]")).to_have_value("Pacific/Chatham")
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()

    expect(page.get_by_text(f"You and {host.name} are now friends.")).to_be_visible()
    assert page.request.get("/api/me").json()["time_zone"] == "Pacific/Chatham"
    hosts_page.goto("/notices/")
    expect(hosts_page.get_by_text(f"{name} is now your friend.")).to_be_visible()


def test_a_new_visitor_reaches_the_dailys_table_in_two_taps_and_one_form(new_page):
    page = new_page(width=390, has_touch=True)
    page.goto("/")
    page.get_by_role("button", name="Play today’s Golf").tap()
    expect(page.locator("main .field input:visible")).to_have_count(2)
    page.get_by_label("Name", exact=True).fill(f"nima{secrets.token_hex(4)}")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_role("button", name="Sign up").tap()

    page.wait_for_url("**/play/*/")
    expect(page.locator("#table")).to_be_visible()
    expect(page.get_by_text("Save your recovery code")).to_be_hidden()
    game_id = page.url.split("/")[-2]
    assert page.request.get(f"/api/games/{game_id}").json()["mode"] == "daily"


def test_the_one_password_can_be_shown(new_page):
    page = new_page()
    page.goto("/accounts/signup/")
    for shown, kind in ((True, "text"), (False, "password")):
        page.get_by_label("Show the password").set_checked(shown)
        expect(page.get_by_label("Password", exact=True)).to_have_attribute("type", kind)
