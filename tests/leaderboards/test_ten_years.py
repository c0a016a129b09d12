"""Whatever can be done to a new player can be done to one of ten years' standing."""

import json
import sqlite3
from contextlib import ExitStack
from datetime import date, timedelta

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.test import override_settings

from accounts import moderation, zones
from accounts.friends import MOST_FRIENDS
from accounts.models import Block, Friendship, Player, ZoneChange
from engine import SOLITAIRES, Status
from games import dailies
from games.models import Command, Deal, Game, Round
from leaderboards import boards, rebuilding, streaks, trophies
from leaderboards.models import EITHER, Result, Streak
from operations import backups
from tests.support.boards import at, finish
from tests.support.cluster import Postgres
from tests.support.games import make_deal, make_player
from tests.support.server import Program
from together import ghosts

TODAY, DAYS = date(2026, 3, 2), 3653
RUNS = DAYS * len(SOLITAIRES)
MOST_VALUES = 2500

COUNT_WHAT_IS_THERE = """
from games.models import Command
from leaderboards import streaks
from accounts.models import Player
ann = Player.objects.get(username="ann")
print(ann.results.count(), Command.objects.count(), streaks.streak_of(ann).best)
"""


@pytest.fixture(autouse=True)
def _few_values_a_query(db):
    """SQLite takes 32,766. With fewer, a query that has one for each row fails here already."""
    if connection.vendor != "sqlite":
        yield
        return
    connection.ensure_connection()
    usual = connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, MOST_VALUES)
    yield
    connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, usual)


def win_every_daily(player):
    """Only the games, each at par and with one command. Nothing is derived from them yet."""
    days = [TODAY - timedelta(days=back) for back in range(DAYS)]
    for name, rules in SOLITAIRES.items():
        like = Deal.objects.values("rules_key", "cards", "par").get(pk=make_deal(rules()).pk)
        deals = Deal.objects.bulk_create(Deal(**like) for _ in days)
        rounds = Round.objects.bulk_create(
            Round(
                deal=deal,
                solitaire=name,
                day=day,
                opens_at=dailies.opens_at(day),
                closes_at=dailies.closes_at(day),
            )
            for deal, day in zip(deals, days, strict=True)
        )
        won = {"status": Status.WON, "played": True, "total": like["par"], "ms": 60_000}
        games = Game.objects.bulk_create(
            Game(player=player, round=each, deal=each.deal, started_at=each.opens_at, **won)
            for each in rounds
        )
        Command.objects.bulk_create(
            Command(game=game, version=1, action="move", ms=1, move="d") for game in games
        )


def on_the_boards(player):
    """Ranked runs, all-time points at Golf, and the streak."""
    points = boards.points_board("golf", "all-time").row_of(player)
    streak = boards.streak_board(EITHER).row_of(player)
    ranked = player.results.filter(by_total__isnull=False).count()
    return ranked, points and points.entry.points, streak and streak.entry.current


def restored_from_a_backup(folder):
    with ExitStack() as stack:
        # The test database is made straight from the models, and a backup names its migrations.
        stack.enter_context(override_settings(MIGRATION_MODULES={}))
        recorder = MigrationRecorder(connection)
        stack.callback(recorder.flush)
        for migration in MigrationLoader(None).graph.nodes:
            recorder.record_applied(*migration)
        backups.back_up(folder / "site.zip")
        url = stack.enter_context(Postgres()).url if connection.vendor == "postgresql" else ""
        restore = f"from operations import backups; backups.restore({str(folder / 'site.zip')!r})"
        return Program(folder / "data", DATABASE_URL=url).shell(restore + COUNT_WHAT_IS_THERE)


@pytest.mark.thorough
@pytest.mark.django_db(transaction=True)
def test_every_operation_on_a_player_passes_on_ten_years_of_both_dailies(
    client, ann, tmp_path, django_assert_max_num_queries
):
    """In one test, as the ten years take longer to lay down than any operation."""
    win_every_daily(ann)
    whole, nothing = (RUNS, 100 * DAYS, DAYS), (0, None, None)
    assert rebuilding.rebuild() > RUNS
    assert on_the_boards(ann) == whole
    with django_assert_max_num_queries(4):
        kinds = [trophy.kind for trophy in trophies.shelf(ann)]
    assert kinds.count("milestone") == 4
    assert kinds.count("perfect") >= DAYS // 31

    moderation.ban(ann)
    assert on_the_boards(ann) == nothing
    assert rebuilding.recount([ann.pk]) == 0
    moderation.unban(ann)
    assert on_the_boards(ann) == whole

    rebuilding.set_struck(ann.games.filter(round__solitaire="golf"), True)
    assert on_the_boards(ann) == (DAYS, None, DAYS)
    rebuilding.set_struck(ann.games.all(), False)
    assert on_the_boards(ann) == whole

    moderation.mark_as_bot(ann)
    assert on_the_boards(ann) == nothing

    for page in ("/", "/players/ann/", "/friends/", "/together/", "/archive/", "/statistics/"):
        assert client.get(page, follow=True).status_code == 200
    export = json.loads(client.get("/accounts/export.json").getvalue())
    assert len(export["games"]) == len(export["results"]) == RUNS
    assert len(client.get("/accounts/export/results.csv").getvalue().splitlines()) == 1 + RUNS

    assert restored_from_a_backup(tmp_path) == f"{RUNS} {RUNS} {DAYS}"

    moderation.delete_account(ann)
    assert not any(model.objects.exists() for model in (Game, Command, Result, Streak))


def crowd_of(size, **fields):
    return Player.objects.bulk_create(Player(username=f"p{n}", **fields) for n in range(size))


@pytest.mark.thorough
def test_the_most_friends_allowed_can_all_have_moved_and_be_due_a_recount(client, clock, ann):
    moved = at("2026-01-01 00:00")
    crowd = crowd_of(MOST_FRIENDS, earlier_zone="UTC", zone_applies_at=moved)
    ZoneChange.objects.bulk_create(
        ZoneChange(player=each, old_zone="UTC", new_zone="UTC", asked_at=moved, applies_at=moved)
        for each in crowd
    )
    Friendship.objects.bulk_create(Friendship(player=ann, other=each) for each in crowd)
    won = {"solitaire": EITHER, "first_day": TODAY - zones.DAY, "results": "W", "review_at": moved}
    Streak.objects.bulk_create(Streak(player=each, **won) for each in crowd)
    rows = client.get("/api/friends").json()["rows"]
    assert [row["streak"] for row in rows] == [0] + [1] * MOST_FRIENDS
    for page in ("/friends/", "/boards/either/streaks/?who=friends&q=p", "/together/"):
        assert client.get(page).status_code == 200
    streaks.review_due()
    assert boards.streak_board(EITHER).size == MOST_FRIENDS


def test_any_number_of_blocks_leaves_a_player_their_ghosts(ann):
    Block.objects.bulk_create(Block(player=each, other=ann) for each in crowd_of(MOST_VALUES + 1))
    own = finish(ann)
    assert ghosts.offered(Game.objects.create(player=ann, deal=own.deal)) == [own]


def test_a_rebuild_takes_old_players_in_smaller_batches(monkeypatch, ann, bob):
    newcomers = [make_player().pk for _ in range(2)]
    for player in (ann, bob):
        finish(player)
    batches = []
    monkeypatch.setattr(rebuilding, "_RUNS_TOGETHER", 1)
    monkeypatch.setattr(rebuilding, "recount", lambda ids: batches.append(ids) or 0)
    rebuilding.rebuild()
    assert batches == [[ann.pk], [bob.pk], newcomers]
