"""The account forms, posted as a script would post them."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.contrib.auth import get_user
from django.core import mail
from django.db import connection

from accounts import outbox

PASSWORD = "seven of clubs up"
NEW_PASSWORD = "queen of hearts down"


def sign_up(client, name, password=PASSWORD, **fields):
    form = {"username": name, "password1": password, "password2": password}
    return client.post("/accounts/signup/", form | fields)


def sign_in(client, name, password=PASSWORD, **request):
    return client.post("/accounts/login/", {"login": name, "password": password}, **request)


def signed_in_as(client):
    return get_user(client).username or None


def delivered():
    """All the mail of this test, once the mail worker has had a turn."""
    outbox.send_due()
    return mail.outbox


def sign_up_confirmed(client, name, email):
    sign_up(client, name, email=email)
    client.post(link_in(delivered().pop()))


def link_in(message):
    return re.search(r"https?://\S+", message.body)[0]


def at_once(*acts):
    """Run each act on a thread and a connection of its own, released together."""
    start = Barrier(len(acts))

    def run(act):
        try:
            connection.ensure_connection()
            start.wait(10)
            return act()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(acts)) as threads:
        return list(threads.map(run, acts))
