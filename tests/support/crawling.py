"""Walks a site as one player would: every link is followed, and every button pressed."""

import re
from collections import defaultdict, deque
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

from django.core.cache import cache
from django.db import transaction
from django.urls import resolve

from tests.support.bot import PASSWORD
from tests.support.pages import words
from tests.support.surfing import SITE, Page

_NEW_PASSWORD = "queen of hearts down"
# By a field's name, for those that a page leaves empty.
TYPED = {
    "address": "https://chat.invalid/services/T0/B0/x",
    "email": "new@example.org",
    "login": "owner",
    "name": "The Cellar",
    "oldpassword": PASSWORD,
    "password": PASSWORD,
    "password1": _NEW_PASSWORD,
    "password2": _NEW_PASSWORD,
    "q": "n",
    "username": "newcomer",
}
_DATE = re.compile(r"\b\d{4}-W?\d\d(-\d\d)?\b")
_REFUSAL = re.compile(rb'class="(?:notice error|errorlist)"[^>]*>(?:<li>)?([^<]*)')
_DRAWN_AFRESH = {"csrfmiddlewaretoken", "stamp", "next"}


@contextmanager
def rehearsal():
    """What is done here is undone, and counts against no limit."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    cache.clear()


def fault_in(response):
    """A profile that is shut says so with a 403, yet is the page to ask or unblock a friend on."""
    is_shut_profile = response.status_code == 403 and "/players/" in response.wsgi_request.path
    if response.status_code >= 400 and not is_shut_profile:
        return f"{response.status_code} {words(response)[-250:]}"
    return None


def route_of(url):
    return resolve(urlsplit(url).path).route


def _address(url):
    """Without the page to return to, which any page may be."""
    path, _, query = url.partition("?")
    return "?".join([path, *sorted(f"{k}={v}" for k, v in parse_qsl(query) if k != "next")])


class Crawl:
    def __init__(self, surfer, starts, typed_at):
        """`typed_at` has, by a form's path, what only the caller can know to type there."""
        self.surfer, self._typed_at = surfer, typed_at
        self.seen, self.buttons, self.errors = defaultdict(set), {}, []
        self._waiting = deque((SITE + path, "a link that was passed on", {}) for path in starts)

    def follow_links(self):
        while self._waiting:
            url, source, headers = self._waiting.popleft()
            if self._is_new(url):
                page = self.surfer.open(url, **headers)
                self._check(page.response, f"{url}, from {source}")
                self._waiting += self._ways_on(page)
                for button in page.buttons:
                    sent = (item for item in button.fields.items() if item[0] not in _DRAWN_AFRESH)
                    target = _DATE.sub("", _address(button.target))
                    self.buttons.setdefault((target, *sent), self._filled_in(button))
        return self

    def press_buttons(self):
        """Each on the site as it was found, and one step on from the page that it leads to."""
        for button in self.buttons.values():
            source = f"“{button.label}” on {button.page}"
            with rehearsal():
                surfer = self.surfer.twin()
                response = surfer.press(button)
                self._check(response, source)
                for url, _, headers in self._ways_on(Page(response)):
                    if self._is_new(url):
                        self._check(surfer.open(url, **headers).response, f"{url}, after {source}")
        return self

    def _filled_in(self, button):
        typed = TYPED | self._typed_at.get(urlsplit(button.target).path, {})
        empty = (name for name, value in button.fields.items() if not value)
        return button.filled(**{name: typed[name] for name in empty if name in typed})

    def _is_new(self, url):
        """Boards and calendars lead back through dates without end, so there the walk stops."""
        address = _address(url)
        dates, enough = self.seen[_DATE.sub("", address)], 2 if "?" in address else 10
        if not url.startswith(SITE) or address in dates or len(dates) == enough:
            return False
        dates.add(address)
        return True

    def _ways_on(self, page):
        links = [(url, page.url, {}) for url in page.links]
        return links + [(url, page.url, {"HX-Request": "true"}) for url in page.fragments]

    def _check(self, response, what):
        if fault := fault_in(response):
            self.errors.append(f"{what}: {fault}")
        elif said := _REFUSAL.search(b"" if response.streaming else response.content):
            self.errors.append(f"{what}: {said[1].decode()}")
