"""The real program in a process of its own, on loopback."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

PROJECT = Path(__file__).parents[2]

_MAKE_DAILIES = """
from games import dailies, deals
deals.find_fair = deals.find_proven  # Far quicker, and nobody plays these before they open.
for missing in reversed(list(dailies.missing_dailies(dailies.days_to_keep_ready()))):
    dailies.ensure_daily(*missing)
"""
_PAR_LINE = """
from accounts.zones import today
from games.dailies import find_daily
print(find_daily(%r, today(None)).deal.line)
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=60, what="a condition", pause=0.05):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(pause)
    return result


class Program:
    """`patience ARGUMENTS`, in the embedded size unless the environment given says otherwise."""

    def __init__(self, data, *arguments, checkout=PROJECT, **environment):
        self.checkout = checkout
        self.data = Path(data)
        self.data.mkdir(parents=True, exist_ok=True)
        self.arguments = arguments
        self.environment = os.environ | {
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "DATABASE_URL": "",
            "REDIS_URL": "",
            "PATIENCE_DATA": str(data),
            "PATIENCE_POOL_SIZE": "0",
            **environment,
        }
        self.log = self.data / f"output-{id(self)}.log"
        self.process = None

    def _command(self, *arguments):
        return [sys.executable, "-m", "config.cli", *map(str, arguments)]

    def start(self):
        with self.log.open("w") as log:
            command = self._command(*self.arguments)
            self.process = subprocess.Popen(
                command, cwd=self.checkout, env=self.environment, stdout=log, stderr=log
            )
        return self

    def output(self):
        return self.log.read_text()

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        try:
            return self.process.wait(30)
        finally:
            self.process.kill()

    def kill(self):
        self.stop(signal.SIGKILL)

    def run(self, *arguments):
        """Another command against the same data, run to its end."""
        command = self._command(*arguments)
        return subprocess.run(
            command,
            cwd=self.checkout,
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=300,
        )

    def manage(self, *arguments):
        done = self.run("manage", *arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def shell(self, code):
        """What the Python code prints, run against this program's database."""
        return self.manage("shell", "--no-imports", "-c", code).strip()

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.kill()
            raise

    def __exit__(self, *error):
        self.stop()


class Server(Program):
    """It keeps its port, so it can be killed and started again under its clients."""

    def __init__(self, data, *arguments, host="127.0.0.1", port=None, **environment):
        self.port = port or free_port()
        self.url = f"http://{host}:{self.port}"
        place = "--host", host, "--port", self.port
        super().__init__(data, "serve", *place, *arguments, **environment)

    def start(self):
        super().start()

        def is_ready():
            assert self.process.poll() is None, self.output()
            said = self.output()
            is_dealing = "still being prepared" in said and "dailies are ready" not in said
            return "is ready at" in said and not is_dealing

        wait_until(is_ready, 300, "the server")
        return self

    def make_the_weeks_dailies(self):
        """A new site's worker would go on solving them, at a low priority, for some time."""
        self.shell(_MAKE_DAILIES)

    def par_line(self, solitaire):
        """A win of today's daily, by the date in UTC."""
        return self.shell(_PAR_LINE % solitaire).split()

    def errors(self):
        return re.findall(r"^.*\b(?:ERROR|CRITICAL|Traceback)\b.*$", self.output(), re.MULTILINE)
