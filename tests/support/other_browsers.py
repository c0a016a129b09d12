"""Firefox and WebKitGTK as Debian ships them, which Playwright cannot drive.

Each has `open(url)`, `evaluate(script)` and `click(x, y)`.
"""

import itertools
import json
import os
import re
import signal
import subprocess
from contextlib import contextmanager

import httpx
from websockets.sync.client import connect

from tests.support.server import free_port, wait_until

_FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,  # It has no business with any host but the test's.
    "network.proxy.type": 0,
    "ui.prefersReducedMotion": 1,
}


@contextmanager
def _running(command, folder, **environment):
    """Yields its log. All that it starts ends with it."""
    log = folder / "browser.log"
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), **environment}
    with log.open("w") as output:
        process = subprocess.Popen(
            command, env=environment, stdout=output, stderr=output, start_new_session=True
        )
    try:
        yield log
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait(30)


def _click_at(x, y):
    steps = [
        {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0},
        {"type": "pointerDown", "button": 0},
        {"type": "pointerUp", "button": 0},
    ]
    return {"actions": [{"type": "pointer", "id": "mouse", "actions": steps}]}


class Firefox:
    """By WebDriver BiDi, which it speaks without a driver."""

    PROGRAMS = ("firefox-esr",)

    @classmethod
    @contextmanager
    def launch(cls, folder):
        lines = (f'user_pref("{k}", {json.dumps(v)});\n' for k, v in _FIREFOX_PREFERENCES.items())
        (folder / "user.js").write_text("".join(lines))
        command = ["firefox-esr", "--headless", "--profile", folder, "--remote-debugging-port=0"]
        with _running(command, folder) as log:
            address = wait_until(lambda: re.search(r"ws://\S+(?=\n)", log.read_text()), 120)[0]
            with connect(f"{address}/session", proxy=None, open_timeout=120) as socket:
                yield cls(socket)

    def __init__(self, socket):
        self._socket, self._ids = socket, itertools.count()
        self._ask("session.new", capabilities={})
        self._tab = {"context": self._ask("browsingContext.getTree")["contexts"][0]["context"]}

    def _ask(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._socket.recv(120))
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, url):
        self._ask("browsingContext.navigate", url=url, wait="complete", **self._tab)

    def evaluate(self, script):
        script = f"Promise.resolve({script}).then((value) => JSON.stringify(value ?? null))"
        answer = self._ask(
            "script.evaluate", expression=script, target=self._tab, awaitPromise=True
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def click(self, x, y):
        self._ask("input.performActions", **self._tab, **_click_at(x, y))


class WebKit:
    """By classic WebDriver, on a screen of its own."""

    PROGRAMS = ("WebKitWebDriver", "xvfb-run")

    @classmethod
    @contextmanager
    def launch(cls, folder):
        port = free_port()
        command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
        with (
            _running(command, folder, WEBKIT_DISABLE_COMPOSITING_MODE="1", TMPDIR=str(folder)),
            httpx.Client(
                base_url=f"http://127.0.0.1:{port}",
                timeout=120,
                transport=httpx.HTTPTransport(retries=8),  # Until the driver listens.
                trust_env=False,
            ) as driver,
        ):
            yield cls(driver)

    def __init__(self, driver):
        self._driver, self._session = driver, "/session"
        self._session += "/" + self._ask("", capabilities={})["sessionId"]

    def _ask(self, path, **body):
        answer = self._driver.post(self._session + path, json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def open(self, url):
        self._ask("/url", url=url)

    def evaluate(self, script):
        return self._ask("/execute/sync", script=f"return {script}", args=[])

    def click(self, x, y):
        self._ask("/actions", **_click_at(x, y))
