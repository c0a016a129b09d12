"""A real server finishes a form whose sender has hung up, and any process answers its repeat."""

import re
import secrets
import socket
from urllib.parse import urlencode, urlsplit

import pytest

from tests.support.bot import PASSWORD, Bot
from tests.support.server import wait_until


def sign_up_twice(first_url, second_url, is_under_way):
    guest = Bot(second_url)
    game, name = guest.new_game(game="golf", deal=2), f"tap{secrets.token_hex(4)}"
    page = guest.http.get("/accounts/signup/").text
    form = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page))
    form |= {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    first, body = urlsplit(first_url), urlencode(form)
    with socket.create_connection((first.hostname, first.port)) as line:
        line.sendall(
            f"POST /accounts/signup/ HTTP/1.1\r\nHost: {first.netloc}\r\nCookie: {guest.cookie}\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        wait_until(lambda: is_under_way(name))
    answer = guest.http.post("/accounts/signup/", data=form, follow_redirects=True)
    assert re.search(r"\b([2-9A-Z]{5}-){3}[2-9A-Z]{5}\b", answer.text)
    assert guest.api("GET", "/api/me")["player"] == name
    assert guest.api("GET", f"/api/games/{game}")["id"] == game


def has_a_profile(url):
    visitor = Bot(url)
    return lambda name: visitor.http.get(f"/players/{name}/").status_code != 404


def test_a_sign_up_that_is_dropped_at_once_can_be_sent_again(server):
    for _ in range(5):
        sign_up_twice(server.url, server.url, lambda name: True)


def test_a_sign_up_whose_answer_is_never_read_can_be_sent_again(server):
    sign_up_twice(server.url, server.url, has_a_profile(server.url))


@pytest.mark.thorough
def test_a_second_web_process_gives_the_first_ones_answer(cluster):
    first, second = (web.url for web in cluster.webs)
    sign_up_twice(first, second, has_a_profile(first))
    sign_up_twice(first, second, lambda name: True)
