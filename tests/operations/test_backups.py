import zipfile
from pathlib import Path

import pytest
import time_machine
from django.core.management import CommandError, call_command

from operations import backups
from tests.support.bot import Bot
from tests.support.cluster import Postgres
from tests.support.server import Program, Server

IN_TURN = """
from django.core.management import CommandError, call_command
for command in {}:
    try:
        call_command(*command)
    except CommandError as error:
        print(error)
"""
LEND_A_DEAL = """
from games.models import Loan, Player
from tests.support.games import make_deal
Loan.objects.create(player=Player.objects.get(username={!r}), deal=make_deal())
"""


def contents(path):
    with zipfile.ZipFile(path) as archive:
        return {name: sorted(archive.read(name).splitlines()) for name in archive.namelist()}


@pytest.fixture(scope="module")
def backup(server, tmp_path_factory):
    """Taken from a running site, with a signed-in player one move into the daily."""
    bot, path = Bot(server.url).sign_up(), tmp_path_factory.mktemp("backup") / "site.zip"
    server.shell(LEND_A_DEAL.format(bot.name))
    with bot.sit(bot.new_game(game="klondike", daily=True)) as seat:
        seat.send("resign")
    with bot.sit(bot.new_game(game="golf", daily=True)) as seat:
        seat.play(seat.send("hint")["move"])
        server.manage("backup", path)
    return path, bot


def manage_in_turn(site, *commands):
    """What each says. They share a process, as each would take seconds to start."""
    words = [list(map(str, command)) for command in commands]
    return site.shell(IN_TURN.format(words)).splitlines()


@pytest.mark.thorough
def test_a_damaged_backup_leaves_room_for_a_whole_one_which_restores_every_row(backup, tmp_path):
    path, damaged, again = backup[0], tmp_path / "damaged.zip", tmp_path / "again.zip"
    with zipfile.ZipFile(path) as whole, zipfile.ZipFile(damaged, "w") as copy:
        for name in set(whole.namelist()) - {"games_command.jsonl"}:
            copy.writestr(name, whole.read(name))
    steps = [
        (("restore", tmp_path / "absent.zip"), "absent.zip (No such file or directory)"),
        (("restore", damaged), "not a whole Patience Club backup"),
        (("restore", path), "Restored"),
        (("restore", path), "needs an empty database"),
        (("backup", tmp_path / "absent" / "site.zip"), "site.zip (No such file or directory)"),
        (("backup", again), "Backed up"),
    ]
    said = manage_in_turn(Program(tmp_path / "data"), *(command for command, _ in steps))
    for line, (_, expected) in zip(said, steps, strict=True):
        assert expected in line
    key = (tmp_path / "data" / "secret-key").read_bytes()  # The process had read the earlier one.
    assert contents(again) | {"secret-key": [key]} == contents(path)
    for table in ("leaderboards_pushkeys", "games_loan"):  # Nobody has asked for the keys yet.
        assert len(contents(again)[f"{table}.jsonl"]) > 1
    assert (tmp_path / "data" / "patience.sqlite3").stat().st_mode & 0o077 == 0


def test_nightly_backups_are_pruned_and_nothing_else_is(tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "back_up", Path.touch)
    # The last was made while the clock ran fast.
    dated = [f"patience-{year}-01-01-030000.zip" for year in (2001, 2002, 2003, 2999)]
    for name in (*dated, "patience-before-upgrade.zip"):
        (tmp_path / name).touch()
    with time_machine.travel("2030-01-01 03:00Z", tick=False):
        for keep, left in ((3, dated[2:]), (1, [])):
            call_command("backup", tmp_path, keep=keep)
            kept = {"patience-2030-01-01-030000.zip", "patience-before-upgrade.zip", *left}
            assert {file.name for file in tmp_path.iterdir()} == kept
    with pytest.raises(CommandError, match="needs a folder"):
        call_command("backup", tmp_path / "absent", keep=3)


@pytest.mark.usefixtures("_production_stores")
def test_a_site_moves_from_sqlite_to_postgresql_and_play_goes_on(new_data, backup, tmp_path):
    path, bot = backup
    with Postgres() as postgres:
        site = Server(new_data(), DATABASE_URL=postgres.url)
        manage_in_turn(site, ("restore", path), ("backup", tmp_path / "again.zip"))
        played = "games_command", "games_game", "games_hint", "leaderboards_result"
        for table in (*played, "games_loan", "leaderboards_pushkeys"):
            name = f"{table}.jsonl"
            assert contents(tmp_path / "again.zip")[name] == contents(path)[name]
        with site:
            game = bot.api("POST", f"{site.url}/api/games", {"game": "golf", "daily": True})["id"]
            with bot.sit(game, site.url) as seat:
                assert (seat.version, seat.view["total"]) == (1, 6)
                seat.play(seat.send("hint")["move"])
            Bot(site.url).sign_up()  # New rows do not collide with the old ones' keys.
