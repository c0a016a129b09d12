import shutil

import pytest

from tests.release.keeping import RELEASES, broken, read, visit_with
from tests.release.visiting import FREE
from tests.support.server import Program

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)

# A casual game's clock stands at its last move, where 1.0 counted the time that nobody was there.
CORRECTED = "/view/elapsed_ms was 18613 and is 1005"


def what_is_lost(site, release):
    seen = visit_with(site, release / "visit.json")
    changes = broken(read(release / "seen.json"), seen, free=FREE)
    return [change for change in changes if not change.endswith(CORRECTED)]


def test_a_releases_data_folder_opens_whole(release, tmp_path):
    site = Program(shutil.copytree(release / "data", tmp_path / "data"))
    assert not what_is_lost(site, release)


@pytest.mark.thorough
def test_a_releases_backup_restores_whole(release, tmp_path):
    site = Program(tmp_path)
    site.manage("restore", release / "backup.zip")
    assert not what_is_lost(site, release)
