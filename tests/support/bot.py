"""A client of the public contract, for tests against a real server."""

import itertools
import json
import secrets

import httpx
from websockets.sync.client import connect

PASSWORD = "a long enough passphrase"


class Bot:
    """A guest, until it signs up."""

    def __init__(self, url):
        self.url = url
        self.name = None
        self.http = httpx.Client(base_url=url, timeout=60, trust_env=False, verify=False)
        self.http.get("/accounts/signup/")

    def sign_up(self, name=None):
        self.name = name or f"bot{secrets.token_hex(6)}"
        form = {"username": self.name, "password1": PASSWORD, "password2": PASSWORD}
        response = self.request("POST", "/accounts/signup/", data=form)
        assert response.status_code == 302, response.text
        return self

    def request(self, method, path, **options):
        headers = {"X-CSRFToken": self.http.cookies["csrftoken"]}
        return self.http.request(method, path, headers=headers, **options)

    def api(self, method, path, body=None):
        for _ in range(6):  # On a busy machine, a fair deal may outlast one request's patience.
            response = self.request(method, path, json=body)
            if response.is_success or "still being found" not in response.text:
                break
        assert response.is_success, response.text
        return response.json()

    def new_game(self, **body):
        return self.api("POST", "/api/games", body)["id"]

    @property
    def cookie(self):
        return "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())

    def socket(self, path, url=None, **options):
        url = url or self.url
        options = {"origin": url, "proxy": None, "open_timeout": 30, **options}
        address = url.replace("http", "ws", 1) + path
        return connect(address, additional_headers={"Cookie": self.cookie}, **options).__enter__()

    def sit(self, game_id, url=None):
        return Seat(self.socket(f"/ws/games/{game_id}/", url))


class Seat:
    """An open game socket, which keeps track of the latest state."""

    _ids = itertools.count()

    def __init__(self, socket):
        self.socket = socket
        self.receive()

    def receive(self, timeout=60):
        message = json.loads(self.socket.recv(timeout))
        if "view" in message:
            self.version, self.view = message["version"], message["view"]
        return message

    def send(self, kind, **fields):
        """The reply to a command."""
        command = {"type": kind, "id": f"c{next(self._ids)}", "version": self.version, **fields}
        self.socket.send(json.dumps(command))
        while (reply := self.receive()).get("id") != command["id"]:
            pass
        return reply

    def play(self, *moves):
        for move in moves:
            reply = self.send("move", move=str(move))
            assert reply["type"] == "state", reply

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.socket.close()
