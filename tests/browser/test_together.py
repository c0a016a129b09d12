"""Races, challenges, ghosts and watching, as players meet them."""

import pytest
from playwright.sync_api import expect

from tests.support.bot import PASSWORD, Bot
from tests.support.games import open_golf
from tests.support.table import Table, card

LINE = [str(move) for move in open_golf()[2]]
STOCK_A_DEAL = "from tests.support.together import stock_deal; stock_deal()"


def member(web):
    bot = Bot(web.url).sign_up()
    bot.api("PATCH", "/api/preferences", {"guide_seen": ["golf", "klondike"]})
    return bot


def befriend(one, other):
    one.api("POST", "/api/friends", {"player": other.name})
    other.api("POST", "/api/friends", {"player": one.name})


def play_most_by_socket(bot, table, moves):
    """Only the last move is a tap, which keeps the test quick."""
    with bot.sit(table.page.url.split("/")[-2]) as seat:
        seat.play(*moves[:-1])
    expect(table.page.locator(f"[data-place=waste] {card(moves[-2])}")).to_be_attached()
    table.play(moves[-1:])


def lane(page, bot):
    return page.get_by_role("list", name="Rivals").get_by_role("listitem").filter(has_text=bot.name)


@pytest.fixture(
    params=[
        "one process",
        pytest.param("two processes, one killed", marks=pytest.mark.xdist_group("cluster")),
    ]
)
def webs(request, server):
    if request.param == "one process":
        return [server, server]
    return request.getfixturevalue("cluster").webs


@pytest.mark.thorough
def test_three_play_a_whole_race_one_drops_and_rejoins_and_all_see_one_result(new_page, webs):
    first, second = webs
    bots = ada, ben, cleo = member(first), member(second), member(first)
    befriend(ada, ben)
    first.shell(STOCK_A_DEAL)
    pages = host, invited, linked = [new_page(bot, width=390, height=780) for bot in bots]

    invited.goto("/help/")
    host.goto("/races/new/")
    host.get_by_role("button", name="Open the lobby").click()
    host.get_by_role("button", name=f"Invite {ben.name}").click()
    invited.get_by_role("link", name="See the race").click()
    link = host.get_by_label("By link").input_value()
    linked.goto(link)
    for page in (invited, linked):
        page.get_by_role("button", name="Join the race").click()
        page.get_by_role("button", name="I’m ready").click()
    expect(host.get_by_role("list", name="Racers").get_by_text("Ready", exact=True)).to_have_count(
        2
    )
    host.get_by_role("button", name="Start the race").click()
    tables = [Table(page) for page in pages]
    expect(host.locator("[data-action=hint]")).to_have_count(0)

    for table, moves in zip(tables, (3, 2, 1), strict=True):
        table.play(LINE[:moves])
    expect(lane(host, ben)).to_contain_text("33 left · 2 strokes")
    invited.get_by_role("button", name="React").click()
    for size in (320, 568), (568, 320), (1280, 800), (390, 780):
        invited.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        panel, felt = (invited.locator(part).bounding_box() for part in ("#reactions", "#board"))
        assert panel["y"] + panel["height"] <= felt["y"], "The reactions cover the cards"
    invited.get_by_role("button", name="Good luck!").click()
    expect(host.get_by_role("log", name="Race news")).to_contain_text(f"{ben.name}: Good luck!")

    linked.close()
    if second is not first:
        second.kill()
    try:
        play_most_by_socket(ada, tables[0], LINE[3:20])
    finally:
        if second is not first:
            second.start()
    invited.evaluate("dispatchEvent(new Event('online'))")  # Spares the wait for its next try.
    pages[2] = linked = new_page(cleo, width=390, height=780)
    linked.goto(link)
    tables[2] = Table(linked)
    assert tables[2].view()["cards_left"] == 34
    for page in (invited, linked):
        expect(lane(page, ada)).to_contain_text("15 left")

    play_most_by_socket(ben, tables[1], LINE[2:])
    tables[1].expect_win()
    play_most_by_socket(ada, tables[0], LINE[20:])
    expect(host.get_by_role("heading", name="You came 2nd")).to_be_visible()
    tables[2].act("Resign")
    tables[2].choose("Resign")
    results = []
    for page in pages:
        standings = page.locator("#result").get_by_role("list", name="The race")
        expect(standings.locator(".lane-mark")).to_have_text(["1", "2", "3"])
        expect(standings.locator(".lane-name")).to_have_text([ben.name, ada.name, cleo.name])
        results.append(standings.locator(".lane-state").all_inner_texts())
    assert results[0] == results[1] == results[2]


def test_leaving_a_lobby_ends_on_the_hub_though_the_socket_hears_of_it_first(new_page, server):
    host, leaver = member(server), member(server)
    race = host.api("POST", "/api/races", {"game": "golf", "level": "easy"})
    leaver.api("POST", f"/api/races/{race['id']}/join")
    page = new_page(leaver, fresh=True)
    with page.expect_websocket(lambda socket: "/races/" in socket.url) as opened:
        page.goto(race["url"])
    expect(page.get_by_role("button", name="I’m ready")).to_be_visible()
    with page.expect_request("**/leave/"):
        held = []
        page.route("**/leave/", lambda route: held.append(route))
        page.get_by_role("button", name="Leave the race").click(no_wait_after=True)
    with opened.value.expect_event("close"):
        leaver.request("POST", f"{race['url']}leave/")
    held[0].continue_()
    expect(page.get_by_role("heading", name="Play together")).to_be_visible()


@pytest.mark.thorough
def test_two_who_give_up_level_are_told_that_they_tied(new_page, server):
    host, rival = member(server), member(server)
    race = host.api("POST", "/api/races", {"game": "golf", "level": "easy"})
    rival.api("POST", f"/api/races/{race['id']}/join")
    pages = [new_page(bot, width=390, height=780) for bot in (rival, host)]
    for page, button in zip(pages, ("I’m ready", "Start the race"), strict=True):
        page.goto(race["url"])
        page.get_by_role("button", name=button).click()
    for table in map(Table, pages):
        table.act("Resign")
        table.choose("Resign")
    for page in pages:
        expect(page.get_by_role("heading", name="You tied for 1st")).to_be_visible()


@pytest.mark.thorough
def test_a_newcomer_goes_from_a_challenges_link_through_sign_up_to_the_table(new_page, server):
    made = member(server).api("POST", "/api/challenges", {"game": "golf", "level": "medium"})
    page = new_page(width=390, height=780)
    page.goto(made["url"])
    page.get_by_role("button", name="Sign up and play").click()
    page.locator("[name=username]").fill(f"new{made['id'][:10]}")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    page.get_by_role("button", name="Skip").click()
    assert Table(page).view()["mode"] == "contest"


_A_FRIENDS_RUN = """
from accounts.models import Player
from games import starting
from tests.support.games import win
win(starting.start_daily(Player.objects.get(username={name!r}), "golf"), ms_each=1)
"""


@pytest.mark.thorough
def test_a_friends_ghost_appears_only_when_turned_on_and_outlives_a_reload(new_page, server):
    player, friend = member(server), member(server)
    befriend(player, friend)
    server.shell(_A_FRIENDS_RUN.format(name=friend.name))
    table = Table.open(new_page, player, player.new_game(game="golf", daily=True))
    ghost = table.page.get_by_role("region", name="Ghost", exact=True)
    expect(ghost).to_be_hidden()
    table.act("Race a ghost")
    table.choose(friend.name)
    expect(ghost).to_contain_text("35 behind")
    table.page.reload()
    expect(ghost).to_contain_text(friend.name)
    table.act("Race a ghost")
    table.choose("Turn it off")
    expect(ghost).to_be_hidden()


_STRIKE = """
from leaderboards import rebuilding
rebuilding.set_struck(Player.objects.get(username={name!r}).games.all(), True)
"""


@pytest.mark.thorough
def test_the_notice_of_a_struck_win_leads_to_a_result_that_says_the_same(new_page, server):
    player = member(server)
    server.shell((_A_FRIENDS_RUN + _STRIKE).format(name=player.name))
    page = new_page(player)
    page.goto("/notices/")
    page.get_by_role("link", name="An admin has struck your Golf result").click()
    expect(page.get_by_role("heading", name="Struck by an admin")).to_be_visible()


def test_a_friend_watches_a_game_until_the_player_stops_them(new_page, server):
    player, friend = member(server), member(server)
    befriend(player, friend)
    player.request("POST", "/watch/allow/", data={"watchable": "on"})
    with player.sit(player.new_game(game="golf", deal=2)) as seat:
        page = new_page(friend)
        page.goto("/together/")
        page.get_by_role("link", name=f"Watch {player.name}").click()
        expect(page.locator("#total")).to_have_text("0")
        seat.play("d", "d")
        expect(page.locator("#total")).to_have_text("2")
        player.request("POST", "/watch/allow/", data={"watchable": "off"})
        expect(page.get_by_text("no longer open to you")).to_be_visible()


_DROP_SOCKETS = """
window.WebSocket = class extends WebSocket {
  constructor(url) { super(window.mended ? url : url.replace("/ws/", "/nowhere/")); }
};
"""


@pytest.mark.thorough
def test_a_lobby_and_a_watcher_say_when_their_sockets_do_not_get_through(new_page, server):
    player, friend = member(server), member(server)
    befriend(player, friend)
    player.request("POST", "/watch/allow/", data={"watchable": "on"})
    race = friend.api("POST", "/api/races", {"game": "golf", "level": "easy"})
    page = new_page(friend, width=390, height=780, fresh=True)
    page.add_init_script(_DROP_SOCKETS)
    warning = page.get_by_role("alert").filter(has_text="does not get through")
    with player.sit(game_id := player.new_game(game="golf", deal=2)):
        page.goto(f"/watch/{game_id}/")
        expect(warning).to_be_visible()
    page.goto(race["url"])
    expect(warning).to_be_visible()
    page.evaluate("window.mended = true")
    expect(page.get_by_text("Waiting for rivals.")).to_be_visible()
    expect(warning).to_be_hidden()


_A_CLUB = """
from accounts.models import Player
from together.clubs import membership
owner, other = (Player.objects.get(username=name) for name in {names!r})
membership.join(other, membership.found(owner, "The Attic", "golf").invite_key)
"""


@pytest.mark.thorough
def test_a_clubs_and_a_challenges_boards_fill_in_as_runs_end(new_page, server):
    player, rival = member(server), member(server)
    server.shell(_A_CLUB.format(names=[player.name, rival.name]))
    made = player.api("POST", "/api/challenges", {"game": "golf", "level": "medium"})
    page = new_page(player, width=390, height=780)

    def rival_finishes(**kind):
        row = page.get_by_role("row").filter(has_text=rival.name)
        expect(row).to_be_hidden()
        with rival.sit(rival.new_game(**kind)) as seat:
            seat.play("d")
            seat.send("resign")
        expect(row).to_be_visible()

    page.goto("/")
    page.get_by_role("link", name="The Attic").click()
    rival_finishes(game="golf", daily=True)
    page.goto(made["url"])
    rival_finishes(challenge=made["id"])


@pytest.mark.thorough
def test_a_clubs_tabs_and_the_statistics_fit_the_smallest_phone_in_each_language(new_page, server):
    player, rival = member(server), member(server)
    server.shell(_A_CLUB.format(names=[player.name, rival.name]))
    with player.sit(player.new_game(game="golf", daily=True)) as seat:
        seat.play("d")
        seat.send("resign")
    for language in ("de", "es", "fr", "ja"):
        page = new_page(player, width=320, locale=language)
        page.goto("/together/")
        page.get_by_role("link", name="The Attic").click()
        expect(page.locator("html")).to_have_attribute("lang", language)
        expect(tabs := page.locator(".club-tabs > a")).to_have_count(4)
        page.wait_for_load_state()
        assert len({tab.bounding_box()["y"] for tab in tabs.all()}) == 1, language
        page.goto("/statistics/")
        assert page.locator(".table-wrap").evaluate("(it) => it.scrollWidth <= it.clientWidth")
