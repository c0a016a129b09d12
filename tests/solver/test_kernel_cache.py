import importlib
import inspect
import sys
from pathlib import Path

import pytest
from numba.extending import is_jitted

from solver import _kernel_cache

KERNEL = """
from solver._jit import kernel
from toy.helper import OFFSET

@kernel
def shifted(number):
    return number + OFFSET
"""


@pytest.fixture
def toy(tmp_path, monkeypatch):
    """A package of one kernel, whose constant lives in another file."""
    package = tmp_path / "toy"
    package.mkdir()
    (package / "kernels.py").write_text(KERNEL)
    (package / "helper.py").write_text("OFFSET = 1")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setenv("PATIENCE_CACHE", str(tmp_path / "cache"))
    yield package
    forget()


def forget():
    for name in ("toy", "toy.helper", "toy.kernels"):
        sys.modules.pop(name, None)
    _kernel_cache._fingerprint.cache_clear()
    _kernel_cache._warn_once.cache_clear()


def after_a_restart(number=1):
    """The kernel's answer, and whether it came from the cache."""
    forget()
    kernel = importlib.import_module("toy.kernels").shifted
    return kernel(number), bool(kernel.stats.cache_hits)


def stored(toy):
    return sorted((toy.parent / "cache").rglob("*.*"))


def test_a_kernel_is_kept_until_a_file_beside_it_changes(toy):
    assert [after_a_restart(), after_a_restart()] == [(2, False), (2, True)]
    (toy / "helper.py").write_text("OFFSET = 5")
    assert after_a_restart() == (6, False)


def test_a_change_to_the_engine_or_to_numbas_settings_compiles_afresh(toy, monkeypatch):
    assert any(path.match("engine/_cards.py") for path in _kernel_cache._SHARED_SOURCES)
    shared = toy.parent / "shared.py"
    shared.touch()
    monkeypatch.setattr(_kernel_cache, "_SHARED_SOURCES", [shared])
    after_a_restart()
    shared.write_text("KING = 14")
    assert after_a_restart() == (2, False)
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "0")
    assert after_a_restart() == (2, False)


def test_a_change_to_a_package_that_lends_its_steps_compiles_afresh(toy, monkeypatch):
    monkeypatch.setattr(_kernel_cache, "_LENDERS", {"toy": ("lender",)})
    lender = toy.with_name("lender")
    lender.mkdir()
    (lender / "masks.py").write_text("KINGS = 1")
    assert [after_a_restart(), after_a_restart()] == [(2, False), (2, True)]
    (lender / "masks.py").write_text("KINGS = 2")
    assert after_a_restart() == (2, False)


def test_every_step_that_a_package_uses_is_in_its_fingerprint():
    root = Path(_kernel_cache.__file__).parent
    for package in {path.parent for path in root.glob("*/*.py") if "_jit" in path.read_text()}:
        for path in package.glob("[!_]*.py"):
            module = importlib.import_module(f"solver.{package.name}.{path.stem}")
            steps = filter(is_jitted, vars(module).values())
            files = {Path(inspect.getfile(step.py_func)) for step in steps}
            assert files <= set(_kernel_cache._sources(package)), path


def test_each_signature_has_a_file_that_no_other_writes(toy):
    after_a_restart(1)
    [first] = stored(toy)
    first.unlink()  # As if another process had not yet written it.
    assert after_a_restart(0.5) == (1.5, False)
    assert first not in stored(toy)


def test_a_damaged_file_is_replaced(toy):
    after_a_restart()
    [path] = stored(toy)
    path.write_bytes(path.read_bytes()[:100])
    assert [after_a_restart(), after_a_restart()] == [(2, False), (2, True)]


def test_a_cache_that_cannot_be_written_is_only_a_warning(toy, caplog):
    (toy.parent / "cache").write_text("A file, where the folder should be.")
    assert after_a_restart() == (2, False)
    assert "Set PATIENCE_CACHE" in caplog.text
