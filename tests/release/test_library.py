"""The public Python names and the `solve` command's flags may be added to, but never broken."""

import ast
import doctest
import pkgutil
import re
import tomllib
from importlib import import_module
from pathlib import Path

import pytest

from tests.release.library_surface import PUBLIC_MODULES, facts, released, signature_facts

ROOT = Path(__file__).parents[2]
LIBRARIES = ("engine", "solver")


def test_everything_released_is_still_there():
    assert sorted(released() - set(facts())) == []


def test_whatever_is_public_is_in_the_snapshot():
    assert sorted(set(facts()) - released()) == [], "run python -m tests.release.library_surface"


@pytest.mark.parametrize(
    ("later", "is_compatible"),
    [
        (lambda position, nodes=None, more=1: None, True),
        (lambda position, nodes=None, *, more: None, False),
        (lambda position, more=1, nodes=None: None, False),
        (lambda position, nodes=5: None, False),
        (lambda position, budget=None: None, False),
    ],
    ids=["optional", "needed", "moved", "new default", "renamed"],
)
def test_the_snapshot_allows_only_additions_that_break_no_call(later, is_compatible):
    first = set(signature_facts("solve", lambda position, nodes=None: None))
    assert (first <= set(signature_facts("solve", later))) == is_compatible


def test_every_other_module_is_private_by_name():
    packages = (import_module(name) for name in PUBLIC_MODULES)
    inside = (
        f"{package.__name__}.{found.name}"
        for package in packages
        for found in pkgutil.iter_modules(getattr(package, "__path__", []))
    )
    assert {name for name in inside if "._" not in name} <= set(PUBLIC_MODULES)


def names_used(source):
    """Each name that is imported, or reached through an imported module."""
    nodes, imported = list(ast.walk(ast.parse(source))), {}
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            imported |= {each.asname or each.name: prefix + each.name for each in node.names}
    yield from imported.values()
    for node in nodes:
        match node:
            case ast.Attribute(ast.Name(owner), name) if imported.get(owner) in PUBLIC_MODULES:
                yield f"{imported[owner]}.{name}"


def test_each_package_uses_only_the_public_names_of_the_libraries():
    public = {
        f"{module}.{name}" for module in PUBLIC_MODULES for name in import_module(module).__all__
    }
    build = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]
    private = [
        f"{path.relative_to(ROOT)}: {name}"
        for package in (*build["targets"]["wheel"]["packages"], "examples")
        for path in (ROOT / package).rglob("*.py")
        for name in names_used(path.read_text())
        if name.partition(".")[0] in set(LIBRARIES) - {package}
        if name not in public and name not in PUBLIC_MODULES
    ]
    assert private == []


def test_the_manuals_examples_give_what_they_say():
    text = re.sub(r"(?m)^```.*$", "", (ROOT / "docs/library.md").read_text())
    examples = doctest.DocTestParser().get_doctest(text, {}, "library.md", "docs/library.md", 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried > failed == 0
