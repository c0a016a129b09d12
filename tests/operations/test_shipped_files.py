import re
import subprocess
import tomllib

import pytest
import yaml

from tests.support.server import PROJECT

PACKAGES = tomllib.loads((PROJECT / "pyproject.toml").read_text())["tool"]["hatch"]["build"][
    "targets"
]["wheel"]["packages"]
SERVICES = yaml.safe_load((PROJECT / "docker-compose.yml").read_text())["services"]


def settings_that_are_read():
    sources = (path.read_text() for name in PACKAGES for path in (PROJECT / name).rglob("*.py"))
    reading = r'environ(?:ment)?(?:\.\w+\(|\[)\s*"(PATIENCE_\w+|\w+_URL)"'
    return {name for source in sources for name in re.findall(reading, source)}


def test_every_setting_in_composes_env_file_reaches_every_container_of_ours():
    fixed_by_the_image = set(re.findall(r"(PATIENCE_\w+)=", (PROJECT / "Dockerfile").read_text()))
    names = settings_that_are_read() - fixed_by_the_image
    assert {"PATIENCE_SECRET_KEY", "PATIENCE_LOG_LEVEL", "EMAIL_URL"} < names
    for service in (each for each in SERVICES.values() if "build" in each):
        given = service["environment"]
        assert [name for name in names if not given.get(name, "").startswith(f"${{{name}:-")] == []


def test_every_setting_of_the_caddyfile_reaches_caddy():
    names = re.findall(r"\{\$(\w+)", (PROJECT / "deploy" / "Caddyfile").read_text())
    assert set(names) <= SERVICES["proxy"]["environment"].keys()


@pytest.mark.parametrize(
    "name", ["club.zip", "old/club.zip.part", "club/secret-key", "club/patience.sqlite3-wal"]
)
def test_git_ignores_backups_and_data(tmp_path, name):
    subprocess.run(["git", "init", "--quiet", tmp_path], check=True)
    (tmp_path / ".gitignore").write_text((PROJECT / ".gitignore").read_text())
    assert subprocess.call(["git", "check-ignore", "--quiet", name], cwd=tmp_path) == 0


def test_the_image_is_built_from_the_package_and_nothing_else_in_the_checkout():
    lines = (PROJECT / ".dockerignore").read_text().splitlines()
    first, *rules = (line for line in lines if not line.startswith("#"))
    let_in = {rule[1:] for rule in rules if rule.startswith("!")}
    assert first == "*"
    assert let_in == {*PACKAGES, "LICENSE", "README.md", "pyproject.toml", "requirements"}
