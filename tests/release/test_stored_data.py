import json
import re
import shutil
import signal

import pytest

from config import cli
from tests.release.inventory import ONLY_WITH_REDIS
from tests.release.keeping import RELEASES, broken, read, visit_with
from tests.release.visiting import FREE
from tests.support.server import Program

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)

CORRECTED_SINCE_1_0 = (
    # A casual game's clock stands at its last move. 1.0 counted the time that nobody was there.
    r"/view/elapsed_ms was 18613 and is 1005$",
    # These games are of rounds that are still open, whose hidden cards 1.0 gave away.
    r"/export.json/games/[138]/cards was .* and is None$",
)


def what_is_lost(site, release):
    seen = visit_with(site, release / "visit.json")
    changes = broken(read(release / "seen.json"), seen, free=FREE)
    corrected = CORRECTED_SINCE_1_0 if release.name == "1.0" else ()
    return [change for change in changes if not any(re.search(each, change) for each in corrected)]


@pytest.mark.thorough
@each_release
def test_a_releases_data_folder_opens_whole(release, tmp_path):
    site = Program(shutil.copytree(release / "data", tmp_path / "data"))
    assert not what_is_lost(site, release)


@pytest.mark.thorough
@each_release
def test_a_releases_days_keep_their_boards_and_verify(release, tmp_path):
    site = Program(shutil.copytree(release / "data", tmp_path / "data"))
    then = read(release / "seen.json")["answers"]
    now = visit_with(site, release / "visit.json")["answers"]
    board = "/api/leaderboards/golf/today"
    assert then[board]["rows"]
    assert now[board]["rows"] == then[board]["rows"]
    pros = {now[board]["pro"], *(daily["pro"] for daily in now["/api/dailies"]["rows"])}
    assert (pros == {None}) == (release.name == "1.0")
    (download,) = (path for path in then if path.startswith("/audit/golf/"))
    for answers in (then, now):
        (tmp_path / "day.json").write_text(json.dumps(answers[download]))
        assert cli.main(["verify", str(tmp_path / "day.json")]) == 0


@pytest.mark.thorough
@each_release
def test_a_releases_backup_restores_whole(release, tmp_path):
    site = Program(tmp_path)
    site.manage("restore", release / "backup.zip")
    assert not what_is_lost(site, release)


@pytest.mark.thorough
@each_release
def test_a_releases_games_read_the_same_packed_and_after_a_kill_in_the_middle(release, tmp_path):
    site = Program(shutil.copytree(release / "data", tmp_path / "data"))
    arguments = str(tmp_path), read(release / "visit.json")["at"]
    code = "from tests.release import packing; packing.{}" + repr(arguments)
    killed = site.run("manage", "shell", "--no-imports", "-c", code.format("die_while_packing"))
    assert killed.returncode == -signal.SIGKILL, killed.stderr
    site.shell(code.format("pack_the_rest"))
    before, half, after = (read(tmp_path / f"{n}.json") for n in ("before", "killed", "after"))
    assert before["due"] > half["due"] > after["due"] == 0
    assert before["rows"] > half["rows"] > after["rows"]
    assert before["answers"] == half["answers"] == after["answers"]
    for kind in ("/frames/", "/review", "/export.json", "/audit/"):
        assert any(kind in path and answer[0] == 200 for path, answer in after["answers"].items())


@each_release
def test_a_release_was_recorded_with_a_row_in_every_table(release):
    rows = read(release / "seen.json")["rows"]
    assert {table for table, count in rows.items() if not count} == ONLY_WITH_REDIS
