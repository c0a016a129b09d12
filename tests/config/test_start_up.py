import os
import runpy
import socket
import sqlite3
import subprocess
import tomllib
from types import SimpleNamespace

import pytest

from common.errors import StartupError
from operations.processes import start_up
from tests.support.server import PROJECT, Program, free_port


def the_one_sentence(done):
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    return line


def test_a_port_in_use_gets_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = Program(tmp_path).run("serve", "--port", taken.getsockname()[1])
    assert "is in use; choose another with --port" in the_one_sentence(done)


@pytest.mark.parametrize("command", [("serve", "--port", 0), ("manage", "migrate")])
def test_an_unwritable_data_folder_gets_one_sentence(tmp_path, command):
    (tmp_path / "file").touch()
    done = Program(tmp_path).run(*command, "--data", tmp_path / "file" / "data")
    assert "Cannot write to the data folder" in the_one_sentence(done)


def test_too_old_a_python_gets_one_sentence(tmp_path):
    environment = os.environ | {"PYTHON": "false", "PATIENCE_VENV": str(tmp_path / "venv")}
    done = subprocess.run([PROJECT / "run"], env=environment, capture_output=True, text=True)
    assert "needs Python 3.11 or later" in the_one_sentence(done)


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("DATABASE_URL", "mysql://me:secret@localhost/db", "must begin with postgres://"),
        ("REDIS_URL", "redis://:secret@localhost:port", "not a valid URL"),
        ("PATIENCE_URL", "https://example.org/cards", "an address alone"),
        ("PATIENCE_PROXY_COUNT", "one", "whole number"),
        ("PATIENCE_LOG_FORMAT", "xml", "one of plain, json"),
        ("EMAIL_URL", "smtp://localhost", "set PATIENCE_URL"),
    ],
)
def test_a_bad_setting_is_named_without_its_password(monkeypatch, name, value, cause):
    monkeypatch.setenv(name, value)
    with pytest.raises(StartupError, match=cause) as refusal:
        runpy.run_path(PROJECT / "config" / "settings.py")
    assert "secret" not in str(refusal.value)


def test_a_database_that_does_not_answer_gets_one_sentence(tmp_path):
    site = Program(tmp_path, DATABASE_URL=f"postgres://127.0.0.1:{free_port()}/patience")
    assert "Connection refused" in the_one_sentence(site.run("serve", "--port", 0))


@pytest.mark.thorough
def test_a_command_on_a_database_that_was_never_set_up_gets_one_sentence(tmp_path):
    assert "check --data" in the_one_sentence(Program(tmp_path).run("manage", "make_admin", "ada"))


def test_the_version_is_the_packages(tmp_path):
    version = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]["version"]
    assert Program(tmp_path).run("--version").stdout == f"Patience Club {version}\n"


def test_a_separate_worker_needs_redis(tmp_path):
    assert "set REDIS_URL" in the_one_sentence(Program(tmp_path).run("worker"))


@pytest.mark.thorough
def test_an_https_site_passes_djangos_deployment_checks_and_keeps_its_key(tmp_path):
    site = Program(tmp_path, PATIENCE_URL="https://cards.example.org")
    assert "no issues" in site.manage("check", "--deploy", "--fail-level", "WARNING")
    key = tmp_path / "secret-key"
    assert key.stat().st_mode & 0o077 == 0
    in_use = site.shell("from django.conf import settings; print(settings.SECRET_KEY)")
    assert in_use == key.read_text()


def test_a_sqlite_that_is_too_old_is_named(monkeypatch):
    monkeypatch.setattr(start_up, "connection", SimpleNamespace(vendor="sqlite"))
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(StartupError, match=r"3\.35 or later"):
        start_up.migrate(print)
