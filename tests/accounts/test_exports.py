import csv
import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import friends, passwords
from common import exports
from common.streaming import StreamedText
from games import starting
from games.models import Game, Hint
from tests.support.games import make_daily, make_deal, play, win


def test_the_export_has_the_account_friends_and_every_move(as_ada, ada, bob):
    daily = make_daily()
    friends.befriend(ada, bob)
    passwords.new_recovery_code(ada)
    win(starting.start_daily(ada, "golf"))
    win(starting.start_daily(bob, "golf"))
    text = as_ada.get("/accounts/export.json").getvalue().decode()
    data = json.loads(text)
    [game] = data["games"]
    assert (data["account"]["name"], data["friends"]["friends"]) == ("Ada", ["Bob"])
    assert (game["cards"], game["outcome"]["won"]) == (None, True)
    assert [command["move"] for command in game["commands"]] == daily.deal.line.split()
    assert ada.password not in text
    assert ada.recovery_digest not in text


def test_the_export_gives_away_nothing_of_a_game_in_play(as_ada, ada):
    deal = make_daily().deal
    game = play(starting.start_daily(ada, "golf"), deal.par_line[:1])
    Hint.objects.create(game=game, position=deal.cards, version=1, line=deal.line)
    text = as_ada.get("/accounts/export.json").getvalue().decode()
    assert len(json.loads(text)["games"][0]["hints"]) == 1
    assert deal.cards[-20:] not in text
    assert deal.line[-20:] not in text


def test_the_exports_queries_do_not_grow_with_its_games(ada):
    def queries_with(more):
        for _ in range(more):
            play(Game.objects.create(player=ada, deal=make_deal()), ["d"])
        with CaptureQueriesContext(connection) as queries:
            "".join(exports.as_json(ada))
        return len(queries)

    queries_with(1)  # The first export also loads what the player keeps for later ones.
    assert queries_with(1) == queries_with(5)


@pytest.mark.parametrize(
    ("cell", "written"),
    [
        ("=1+1", "'=1+1"),
        ("\t@SUM(A1)", "'\t@SUM(A1)"),
        ("-2+3", "'-2+3"),
        ('a,"b"\n=1', 'a,"b"\n=1'),
        (-2, "-2"),
    ],
)
def test_a_spreadsheet_finds_no_formula_in_a_table(as_ada, monkeypatch, cell, written):
    monkeypatch.setattr(exports, "_tables", {})
    exports.register_table("things", ["thing"], lambda player: [{"thing": cell}])
    text = as_ada.get("/accounts/export/things.csv").getvalue().decode()
    assert list(csv.reader(text.splitlines(keepends=True))) == [["thing"], [written]]
    assert as_ada.get("/accounts/export/others.csv").status_code == 404


def test_pages_miss_no_row_and_repeat_none_where_keys_are_level(ada, monkeypatch):
    monkeypatch.setattr(exports, "_ROWS_A_PAGE", 2)
    deal = make_deal()
    made = [Game(player=ada, deal=deal, total=n // 5, ms=n % 2) for n in range(11)]
    Game.objects.bulk_create(made)
    in_order = sorted(made, key=lambda game: (game.total, game.ms, game.pk))
    assert list(exports.one_by_one(Game.objects.all(), "total", "ms")) == in_order


async def test_under_asgi_an_export_is_made_only_as_it_is_taken():
    pieces = iter(["é" * 20_000] * 10)
    chunks = aiter(StreamedText(pieces))
    assert await anext(chunks) == "é".encode() * 40_000
    assert len(list(pieces)) == 8
