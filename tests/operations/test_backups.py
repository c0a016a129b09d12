import zipfile

import pytest

from tests.support.bot import Bot
from tests.support.cluster import Postgres
from tests.support.server import Program, Server


def contents(path):
    with zipfile.ZipFile(path) as archive:
        return {name: sorted(archive.read(name).splitlines()) for name in archive.namelist()}


@pytest.fixture(scope="module")
def backup(server, tmp_path_factory):
    """Taken from a running site, with a signed-in player one move into the daily."""
    bot, path = Bot(server.url).sign_up(), tmp_path_factory.mktemp("backup") / "site.zip"
    with bot.sit(bot.new_game(game="klondike", daily=True)) as seat:
        seat.send("resign")
    with bot.sit(bot.new_game(game="golf", daily=True)) as seat:
        seat.play(seat.send("hint")["move"])
        server.manage("backup", path)
    return path, bot


def test_a_restored_site_has_every_row_and_the_secret_key(backup, tmp_path):
    site = Program(tmp_path / "data")
    site.manage("restore", backup[0])
    site.manage("backup", tmp_path / "again.zip")
    assert contents(tmp_path / "again.zip") == contents(backup[0])
    assert "needs an empty database" in site.run("manage", "restore", backup[0]).stderr


@pytest.mark.usefixtures("_production_stores")
def test_a_site_moves_from_sqlite_to_postgresql_and_play_goes_on(backup, tmp_path):
    path, bot = backup
    with Postgres() as postgres:
        site = Server(tmp_path / "data", DATABASE_URL=postgres.url)
        site.manage("restore", path)
        site.manage("backup", tmp_path / "again.zip")
        for table in ("games_command", "games_game", "games_hint", "leaderboards_result"):
            name = f"{table}.jsonl"
            assert contents(tmp_path / "again.zip")[name] == contents(path)[name]
        with site:
            game = bot.api("POST", f"{site.url}/api/games", {"game": "golf", "daily": True})["id"]
            with bot.sit(game, site.url) as seat:
                assert (seat.version, seat.view["total"]) == (1, 6)
                seat.play(seat.send("hint")["move"])
            Bot(site.url).sign_up()  # New rows do not collide with the old ones' keys.


def test_a_damaged_backup_is_named_and_leaves_the_database_empty(backup, tmp_path):
    damaged, site = tmp_path / "damaged.zip", Program(tmp_path / "data")
    with zipfile.ZipFile(backup[0]) as whole, zipfile.ZipFile(damaged, "w") as copy:
        for name in set(whole.namelist()) - {"games_command.jsonl"}:
            copy.writestr(name, whole.read(name))
    assert "not a whole Patience Club backup" in site.run("manage", "restore", damaged).stderr
    assert (
        site.shell("from django.db import connection as c; print(c.introspection.table_names())")
        == "[]"
    )
