"""`python -m tests.release.record 1.1` records what that release promises, once and for all."""

import contextlib
import json
import shutil
import sqlite3
import sys
import tempfile
from pathlib import Path

import httpx

from tests.release.conversation import SCRIPT, converse
from tests.release.keeping import visit_with
from tests.support.server import Program, Server


def _write(path, value):
    path.write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n")


def stock_and_plan(path):
    """Runs in the site's own process."""
    from django.utils import timezone

    from engine import DECK
    from tests.config.test_who_may_do_what import SOCKETS, client_of, requests_in
    from tests.release.furnishing import furnish
    from tests.release.stocking import live_in

    world = {**vars(furnish(live_in())), "cards": "+".join(DECK), "offline_game": ""}
    wanted = [(who, path) for who, method, path, _ in requests_in(world) if method == "GET"]
    wanted += [(who, path.format(**world)) for path, who in SOCKETS.items()]
    for game in world["owner"].games.all():
        wanted += [({"owner"}, f"/ws/games/{game.pk}/")]
    for game in world["owner"].games.filter(review__isnull=False):
        wanted += [({"owner"}, f"/api/games/{game.pk}/review{part}") for part in ("", "/skill")]
    for seat in world["owner"].seats.all():
        wanted += [({"owner"}, f"/api/races/{seat.race_id}")]
    wanted += [({"owner"}, f"/api/games/{game.pk}") for game in world["owner"].games.all()]
    wanted += [({"owner"}, f"/api/clubs/{world['league']}"), ({"owner"}, "/api/players/champion")]
    owner, friend, organiser = (
        client_of(world[who]).cookies["sessionid"].value for who in ("owner", "friend", "organiser")
    )
    paths = {
        path: owner if "owner" in who else friend
        for who, path in wanted
        if who and not path.startswith(("/api/openapi", "/api/docs"))
    }
    for page in ("", "site/", "log/", "invitations/", "members/", "reports/"):
        paths[f"/organiser/{page}"] = organiser
    tokens = [("/api/me", secret) for secret in world["secrets"]]
    _write(Path(path), {"at": timezone.now().isoformat(), "paths": paths, "tokens": tokens})


def _record_data(release, scratch):
    (scratch / "secret-key").write_text("this-key-guards-nothing-but-the-release-tests-" * 2)
    site, plan = Program(scratch), release / "visit.json"
    site.manage("migrate")
    site.shell(f"import tests.release.record as r; r.stock_and_plan({str(plan)!r})")
    site.manage("backup", release / "backup.zip")
    (release / "data").mkdir()
    shutil.copy(scratch / "secret-key", release / "data")
    with contextlib.closing(sqlite3.connect(scratch / "patience.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(release / "data" / "patience.sqlite3")])
    _write(release / "seen.json", visit_with(site, plan))


def _record_protocol(release, scratch):
    with Server(scratch) as site:
        document = httpx.get(f"{site.url}/api/openapi.json", trust_env=False).json()
        games = [
            {"body": body, "sent": sent, "received": converse(site.url, body, sent)}
            for body, sent in SCRIPT
        ]
    _write(release / "openapi.json", document)
    _write(release / "conversation.json", games)


if __name__ == "__main__":
    folder = Path(__file__).parent.absolute() / sys.argv[1]
    folder.mkdir()
    for record in (_record_data, _record_protocol):
        with tempfile.TemporaryDirectory() as data:
            record(folder, Path(data))
