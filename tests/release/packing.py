"""What a site's logs give, and packing them. Django must have been set up."""

import hashlib
import json
import os
import signal
from datetime import datetime
from pathlib import Path

import time_machine
from django.conf import global_settings
from django.core.cache import cache
from django.core.management import call_command
from django.db import connection
from django.test import Client, override_settings

from coach.models import Download
from games import log, packing
from games.models import Command, Game, Round


def _answers():
    cache.clear()
    Download.objects.all().delete()
    closed = [daily for daily in Round.objects.exclude(day=None) if daily.closed]
    asked = [(None, f"/audit/{daily.solitaire}/{daily.day}.json") for daily in closed]
    members = Game.objects.filter(player__is_guest=False, player__is_active=True).order_by("pk")
    for game in members.exclude(ended_at=None):
        asked += [
            (game.player, f"/games/{game.pk}/replay/frames/"),
            (game.player, f"/api/games/{game.pk}/review"),
        ]
    asked += [(player, "/accounts/export.json") for player in {game.player for game in members}]
    clients = {player: Client() for player, _ in asked}
    for player in filter(None, clients):
        clients[player].force_login(player)
    for player, path in asked:
        response = clients[player].get(path)
        body = hashlib.sha256(b"".join(response)).hexdigest()
        yield f"{player} {path}", [response.status_code, body]
    for game in Game.objects.all():
        yield f"log {game.pk}", repr((log.read(game), sorted(log.hinted_positions(game))))


@override_settings(STORAGES=global_settings.STORAGES)  # With no static files to collect.
def _note(folder, name):
    counts = {"rows": Command.objects.count(), "due": packing.due().count()}
    Path(folder, f"{name}.json").write_text(json.dumps({"answers": dict(_answers()), **counts}))


def die_while_packing(folder, at):
    """In the second batch's transaction, just after its commands' rows are deleted."""
    deletions = []

    def die(execute, sql, *rest):
        if len(deletions) == 2:
            os.kill(os.getpid(), signal.SIGKILL)
        if sql.startswith(f'DELETE FROM "{Command._meta.db_table}"'):
            deletions.append(sql)
        return execute(sql, *rest)

    call_command("migrate", verbosity=0)
    packing._GAMES_TOGETHER = 3
    with time_machine.travel(datetime.fromisoformat(at), tick=False):
        _note(folder, "before")
        with connection.execute_wrapper(die):
            call_command("tidy")


def pack_the_rest(folder, at):
    with time_machine.travel(datetime.fromisoformat(at), tick=False):
        _note(folder, "killed")
        call_command("tidy")
        _note(folder, "after")
