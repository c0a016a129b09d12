"""The slowest tests run with `--thorough`, as in CI, or when their file is named."""

import pytest


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="also run the slowest tests")


def _is_thorough(item):
    return item.get_closest_marker("thorough") or "_production_stores" in item.fixturenames


def _leaves_them_out(config):
    return not config.getoption("thorough") and config.args_source is not config.ArgsSource.ARGS


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if _leaves_them_out(config):
        config.hook.pytest_deselected(items=list(filter(_is_thorough, items)))
        items[:] = [item for item in items if not _is_thorough(item)]
    # Files with slow tests are handed out first, so that no worker is left alone with one.
    slow = {item.path for item in items if _is_thorough(item) or item.get_closest_marker("browser")}
    items.sort(key=lambda item: item.path not in slow)


def pytest_terminal_summary(terminalreporter, config):
    if _leaves_them_out(config):
        terminalreporter.write_line("The slowest tests were left out: --thorough runs them too.")
