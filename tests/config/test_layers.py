"""Templates and scripts keep to the layers of the import contract."""

import re
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
LAYERS = PROJECT["tool"]["importlinter"]["contracts"][0]["layers"]
DEPTH = {app: depth for depth, layer in enumerate(LAYERS) for app in layer.split(" | ")}
# The frame shows who is signed in, and the pages for signing in are drawn in the frame.
PEERS = {("accounts", "frontend")}


def owners(folder, pattern="**/*.*"):
    """The app that has each file, by the name that it is asked for by."""
    folders = {app: ROOT / app / folder for app in DEPTH}
    return {
        file.relative_to(place).as_posix(): app
        for app, place in folders.items()
        for file in place.glob(pattern)
    }


TEMPLATES, STATIC, LIBRARIES = owners("templates"), owners("static"), owners("templatetags", "*.py")


def named_by_template(text):
    for tag, arguments in re.findall(r"{% (\w+) (.*?) ?%}", text):
        quoted = re.findall(r"""["'](.+?)["']""", arguments)
        if tag == "load":
            yield from (LIBRARIES.get(f"{name}.py") for name in arguments.split())
        yield from map((STATIC if tag == "static" else TEMPLATES).get, quoted)
        yield from (name.partition(":")[0] for name in quoted if ":" in name)  # Routes.


def named_by_script(text):
    paths = re.findall(r"""["'](?:\.\./)+(.+?)["']""", text)
    return map(STATIC.get, paths)


def above(app, named):
    higher = {other for other in named if DEPTH.get(other, len(LAYERS)) < DEPTH[app]}
    return {other for other in higher if (app, other) not in PEERS}


def test_no_template_or_script_names_an_app_above_its_own():
    files = [
        *((app, f"templates/{name}", named_by_template) for name, app in TEMPLATES.items()),
        *(
            (app, f"static/{name}", named_by_script)
            for name, app in STATIC.items()
            if name.endswith((".js", ".css"))
        ),
    ]
    found = {
        f"{app}/{name}": above(app, named((ROOT / app / name).read_text()))
        for app, name, named in files
    }
    assert "frontend/templates/bare.html" in found
    assert {name: apps for name, apps in found.items() if apps} == {}


@pytest.mark.parametrize(
    "tag",
    [
        '{% include "together/page.html" with a=b %}',
        '{% extends "together/page.html" %}',
        "{% load static together %}",
        "{% url 'together:ghost' game.pk %}",
        "{% static 'together/lanes.css' %}",
    ],
)
def test_each_way_for_a_template_to_name_an_app_is_seen(tag):
    assert above("games", named_by_template(tag)) == {"together"}
    assert above("operations", named_by_template(tag)) == set()


def test_a_scripts_import_is_seen():
    assert above("games", named_by_script('import "../together/lanes.js";')) == {"together"}


def test_every_slot_is_filled_and_every_filling_has_a_slot():
    texts = ((ROOT / app / "templates" / name).read_text() for name, app in TEMPLATES.items())
    slots = set(re.findall(r'{% slot "(\w+)" %}', "".join(texts)))
    assert slots == {Path(name).stem for name, app in TEMPLATES.items() if f"{app}/slots/" in name}


def test_every_package_is_in_the_contract_the_wheel_and_the_image():
    packages = {file.parent.name for file in ROOT.glob("*/__init__.py")} - {"benchmarks", "tests"}
    assert packages == set(DEPTH) == set(PROJECT["tool"]["importlinter"]["root_packages"])
    assert packages == set(PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"])
    assert {f"!{name}" for name in packages} <= set((ROOT / ".dockerignore").read_text().split())
