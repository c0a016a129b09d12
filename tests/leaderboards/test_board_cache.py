"""What readers of a board share never outlives a change. The clock stands still throughout."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts import moderation, renaming
from leaderboards import rebuilding
from tests.support.boards import finish

pytestmark = pytest.mark.django_db(transaction=True)

DAY = "/boards/golf/today/"
BOARDS = [DAY, "/boards/golf/points/week/"]


def test_a_second_reader_neither_counts_the_board_nor_reads_its_rows(client, bob):
    finish(bob)
    client.get(DAY)
    with CaptureQueriesContext(connection) as queries:
        assert "<bdi>bob</bdi>" in Client().get(DAY).text
    assert not [query for query in queries if "leaderboards_result" in query["sql"]]


@pytest.mark.parametrize("board", BOARDS)
def test_a_players_result_shows_at_once_and_is_marked_only_for_them(client, ann, bob, board):
    finish(bob)
    client.get(board)
    finish(ann, total=50)
    own, visitors = client.get(board), Client().get(board)
    assert (own.context["listing"].size, own.text.count('id="me"')) == (2, 1)
    assert ("<bdi>ann</bdi>" in visitors.text, 'id="me"' in visitors.text) == (True, False)


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize(
    "change",
    [
        lambda game: renaming.rename(game.player, "robert"),
        lambda game: rebuilding.set_struck([game], True),
        lambda game: moderation.delete_account(game.player),
    ],
    ids=["rename", "strike", "deletion"],
)
def test_a_name_leaves_the_board_at_once(client, bob, board, change):
    game = finish(bob)
    assert "<bdi>bob</bdi>" in client.get(board).text
    change(game)
    assert "<bdi>bob</bdi>" not in client.get(board).text
