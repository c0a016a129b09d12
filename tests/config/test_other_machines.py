"""Systems that are older or stranger than the one that runs the tests."""

import errno
import os
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from importlib import resources

import pytest
from packaging.requirements import Requirement

from common import data_folder
from common.errors import StartupError
from tests.support.server import PROJECT, Program


def test_the_systems_old_time_zone_data_is_passed_over(tmp_path):
    old = tmp_path / "zoneinfo" / "Asia" / "Tokyo"
    old.parent.mkdir(parents=True)
    old.write_bytes(resources.files("tzdata").joinpath("zoneinfo/UTC").read_bytes())
    site = Program(tmp_path, PYTHONTZPATH=str(tmp_path / "zoneinfo"))
    ask = "import datetime as d, zoneinfo as z; print(d.datetime.now(z.ZoneInfo('Asia/Tokyo')))"
    assert site.shell(ask).endswith("+09:00")


def test_sqlite_is_told_to_flush_the_drives_own_cache(tmp_path):
    """Only macOS acts on it, but every SQLite reports it."""
    ask = "from django.db import connection as c; print(*c.cursor().execute('PRAGMA fullfsync'))"
    assert Program(tmp_path).shell(ask) == "(1,)"


def failing_with(number):
    def fail(*arguments):
        raise OSError(number, os.strerror(number))

    return fail


def test_a_folder_without_hard_links_gets_one_key_however_many_start(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "link", failing_with(errno.EPERM))
    with ThreadPoolExecutor(8) as threads:
        keys = set(threads.map(data_folder.secret_key, [tmp_path] * 8))
    assert keys == {(tmp_path / "secret-key").read_text()} != {""}


def test_a_disk_too_full_for_the_key_is_named_and_leaves_no_half_key(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", failing_with(errno.ENOSPC))
    with pytest.raises(StartupError, match="No space left"):
        data_folder.secret_key(tmp_path)
    assert not (tmp_path / "secret-key").exists()


def test_no_daphne_is_allowed_that_cannot_bound_a_message():
    wanted = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]["dependencies"]
    (daphne,) = (each for each in map(Requirement, wanted) if each.name == "daphne")
    assert list(daphne.specifier.filter(["4.2.0", "4.2.1", "4.2.2"])) == ["4.2.2"]


@pytest.mark.thorough
@pytest.mark.parametrize("python", ["3.11", "3.13"])
@pytest.mark.parametrize("machine", ["x86_64-apple-darwin", "aarch64-apple-darwin"])
def test_a_mac_has_a_wheel_of_every_locked_package(tmp_path, machine, python):
    """The resolver's dry run stands in for the Mac. pysol-cards is plain Python."""
    uv = pytest.importorskip("uv").find_uv_bin()
    target = ["--python-platform", machine, "--python-version", python, "--target", tmp_path]
    wheels = ["--only-binary", ":all:", "--no-binary", "pysol-cards"]
    locked = ["-r", PROJECT / "requirements" / "base.txt"]
    command = [uv, "pip", "install", "--dry-run", *target, *wheels, *locked]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


def run_with(tmp_path, **environment):
    environment |= {"PATH": f"{tmp_path}:{os.environ['PATH']}", "PATIENCE_VENV": str(tmp_path)}
    return subprocess.run([PROJECT / "run"], env=environment, capture_output=True, text=True)


def test_an_intel_mac_is_told_which_pythons_will_do(tmp_path):
    script(tmp_path / "uname", "echo Darwin x86_64")
    pretend = "import sys; sys.version_info = (3, 14, 0); exec(sys.argv[2])"
    script(tmp_path / "python3.14", f'exec "{sys.executable}" -c "{pretend}" "$@"')
    assert "3.13 on an Intel Mac" in run_with(tmp_path, PYTHON="python3.14").stderr


def test_a_failed_install_is_not_blamed_on_the_network_alone(tmp_path):
    (tmp_path / "bin").mkdir()
    script(tmp_path / "bin" / "python", "exit 1")
    (tmp_path / "checkout").write_text(str(PROJECT))
    assert "it has no wheel for" in run_with(tmp_path).stderr
