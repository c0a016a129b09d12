"""The table's modules under Node, with no browser and no packages: each `*.test.js` here."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

SUITES = sorted(Path(__file__).parent.glob("*.test.js"))


def find_node():
    if not (node := shutil.which("node")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Node is not installed")
    return node


@pytest.mark.parametrize("suite", SUITES, ids=lambda suite: suite.name)
def test_the_suite_passes_under_node(suite):
    done = subprocess.run([find_node(), suite], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "# pass 0" not in done.stdout
