"""Reading pages through Django's test client."""

import html
import re

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from games.models import Game


def make_game(player, deal):
    """A casual game, even though the test deals' cards are those of the open test dailies."""
    return Game.objects.create(player=player, deal=deal)


def words(response):
    """The page's text, on one line."""
    body = re.sub(r"<(script|head)\b.*?</\1>", "", response.text, flags=re.DOTALL)
    return " ".join(html.unescape(strip_tags(body.replace("><", "> <"))).split())


def queries(client, path):
    client.get(path)  # So that whatever is cached counts the same each time.
    with CaptureQueriesContext(connection) as captured:
        assert client.get(path).status_code == 200
    return len(captured)
