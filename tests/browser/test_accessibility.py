"""axe-core on every page. A new page needs a line in PAGES, and what it shows in `club`."""

import json
from typing import NamedTuple

import pytest

from tests.support import english, pseudo
from tests.support.axe import EVERY_RULE, LOOKS, keep_axe_in, violations
from tests.support.bot import Bot
from tests.support.browser import evaluate

PHONE, DESKTOP = {"width": 320, "height": 640}, {"width": 1280, "height": 800}
CUT_OFF = """[...document.querySelectorAll(".panel:not(.table-wrap) > table")]
  .some((table) => table.offsetWidth > table.parentNode.clientWidth)"""


class Page(NamedTuple):
    path: str  # Names in braces are filled from `club`.
    signed_in: bool = True
    click: str = ""  # Brings up the state to be checked.
    ready: str = ""  # Is there once the page's scripts have drawn it.
    status: int = 200


PAGES = [
    Page("/", signed_in=False),
    Page("/", click="[popovertarget]"),
    Page("/new/klondike/", click="#new-game summary"),
    Page("/play/{playing}/", ready="#table[data-settled=true]"),
    Page("/play/{won}/", ready="dialog#result[open] summary"),
    Page("/deal/golf-classic/1/"),
    Page("/unfinished/"),
    Page("/archive/"),
    Page("/statistics/golf/"),
    Page("/help/"),
    Page("/help/golf/"),
    Page("/help/klondike/"),
    Page("/settings/"),
    Page("/offline/"),
    Page("/about/"),
    Page("/no-such-page/", status=404),
    Page("/accounts/login/", signed_in=False),
    Page("/accounts/signup/", signed_in=False),
    Page("/accounts/recover/", signed_in=False),
    Page("/accounts/password/reset/", signed_in=False),
    Page("{invitation}", signed_in=False),
    Page("{shared}", signed_in=False),
    Page("/accounts/"),
    Page("/accounts/name/"),
    Page("/accounts/email/"),
    Page("/accounts/password/change/"),
    Page("/accounts/recovery-code/"),
    Page("/accounts/visibility/"),
    Page("/accounts/bot/"),
    Page("/accounts/tokens/"),
    Page("/accounts/blocked/"),
    Page("/accounts/report/{friend}/"),
    Page("/accounts/logout/"),
    Page("/accounts/time-zone/"),
    Page("/accounts/delete/"),
    Page("/notices/"),
    Page("/invite/"),
    Page("/boards/golf/today/"),
    Page("/boards/golf/points/week/"),
    Page("/boards/golf/streaks/"),
    Page("/boards/golf/calendar/"),
    Page("/friends/"),
    Page("/players/{friend}/"),
    Page("/reminders/"),
    Page("{challenge}", signed_in=False),
    Page("{lobby}", ready=".lane"),
    Page("/play/{racing}/", ready="#table[data-settled=true] .lane", click=".strip-button"),
    Page("/watch/{watched}/", ready="#state:has-text('Away')"),
    Page("{club}"),
    Page("{club}seasons/"),
    Page("{club}members/"),
    Page("{club}settings/"),
    Page("{club}posts/"),
    Page("/games/{won}/replay/", ready="#viewer [aria-current]"),
    Page("/games/{won}/pro/", ready="#viewer [aria-current]"),
    Page("/audit/"),
    Page("/games/{won}/review/"),
    Page("/puzzles/"),
    Page("/together/"),
    Page("/challenges/new/"),
    Page("/races/new/"),
    Page("/clubs/new/"),
    Page("/organiser/"),
    Page("/organiser/site/"),
    Page("/organiser/invitations/"),
    Page("/organiser/invitations/{invited}/"),
    Page("/organiser/members/"),
    Page("/organiser/members/{reported}/"),
    Page("/organiser/members/{reported}/delete/"),
    Page("/organiser/reports/"),
    Page("/organiser/log/"),
]

_HISTORY = """
import json
from datetime import timedelta
from accounts import friends, friend_links
from games import starting
from leaderboards import models, sharing
from tests.support.games import *
from tests.support.organising import to_organise
from tests.support.together import company_for

me, friend = Player.objects.get(username={name!r}), make_player()
friends.befriend(me, friend)
win(starting.start_daily(friend, "golf"))
won = win(starting.start_daily(me, "golf"))
past = make_daily("golf", zones.today(me) - timedelta(days=3))
resigned = play(starting.start_casual(me, past.deal), ["d", "resign"])
playing = play(starting.start_casual(me, make_deal(KlondikeRules())), ["d"])
games = dict(won=won.pk, resigned=resigned.pk, playing=playing.pk)
shared = sharing.path_of(models.Result.objects.get(game=won))
links = dict(invitation=friend_links.invite_path(friend), shared=shared)
links |= company_for(me, friend)
links |= to_organise(me, friend)
print(json.dumps(dict(games | links, me=me.username, friend=friend.username), default=str))
"""


@pytest.fixture(scope="module")
def member(server):
    return Bot(server.url).sign_up()


@pytest.fixture(scope="module")
def club(server, member):
    """The names and games of a member with a friend and some history."""
    return json.loads(server.shell(_HISTORY.format(name=member.name)))


@pytest.fixture(scope="module")
def tabs(browser, server, member):
    """A visitor's tab and a member's, kept so that each page finds the styles cached."""
    options = {"base_url": server.url, "reduced_motion": "reduce"}
    visitor, signed_in = (browser.new_context(**options) for _ in range(2))
    cookies = member.http.cookies.items()
    signed_in.add_cookies([{"name": k, "value": v, "url": server.url} for k, v in cookies])
    with visitor, signed_in:
        keep_axe_in(visitor)
        keep_axe_in(signed_in)
        yield {False: visitor.new_page(), True: signed_in.new_page()}


def open_on_a_phone(tab, path):
    tab.set_viewport_size(PHONE)
    tab.emulate_media(color_scheme="light")
    return tab.goto(path)


@pytest.mark.thorough
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.path)
def test_a_page_meets_wcag_in_both_themes_and_fits_a_small_phone(tabs, club, page):
    tab = tabs[page.signed_in]
    response = open_on_a_phone(tab, page.path.format(**club))
    assert response.status == page.status
    if page.ready:
        tab.wait_for_selector(page.ready, state="attached")
    if page.click:
        tab.click(page.click)
    assert evaluate(tab, "document.documentElement.scrollWidth") <= PHONE["width"]
    assert not evaluate(tab, CUT_OFF)
    assert not violations(tab, EVERY_RULE)
    tab.set_viewport_size(DESKTOP)
    tab.emulate_media(color_scheme="dark")
    assert not violations(tab, LOOKS)


@pytest.mark.thorough
def test_every_page_is_translated_and_fits_a_small_phone_with_longer_words(new_page, member, club):
    options = PHONE | {"locale": pseudo.CODE}
    tabs = {False: new_page(**options), True: new_page(member, **options)}
    names, faults = {club["me"], club["friend"], "The Attic"}, {}
    for page in PAGES:
        tab = tabs[page.signed_in]
        tab.goto(page.path.format(**club))
        if page.ready:
            tab.wait_for_selector(
                page.ready.replace("Away", pseudo.disguised("Away")), state="attached"
            )
        if page.click:
            tab.click(page.click)
        found = pseudo.cut_off(tab) + english.in_page(tab.content(), names)
        faults |= {fault: page.path for fault in found if fault not in faults}
    assert not faults, "\n".join(f"{path}: {fault}" for fault, path in faults.items())


def test_the_check_notices_faint_text_and_a_nameless_button(tabs):
    open_on_a_phone(tab := tabs[False], "/no-such-page/")
    tab.evaluate("document.querySelector('h1').style.color = '#eee'")
    tab.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert "color-contrast" in str(violations(tab, LOOKS))
    assert "button-name" in str(violations(tab, EVERY_RULE))
