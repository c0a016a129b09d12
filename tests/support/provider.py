"""A real OpenID Connect provider, on loopback."""

import threading
from contextlib import contextmanager

import httpx
import oidc_provider_mock
from werkzeug.serving import make_server


class Provider:
    def __init__(self, url):
        self.url = url

    def know(self, subject, **claims):
        httpx.put(f"{self.url}/users/{subject}", json=claims).raise_for_status()

    def answer(self, asked_at, **form):
        """Where it sends the browser, once someone has filled in its form."""
        answer = httpx.post(asked_at, data=form)
        assert answer.is_redirect, answer.text
        return answer.headers["Location"]


@contextmanager
def running_provider():
    server = make_server("127.0.0.1", 0, oidc_provider_mock.app(), threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    try:
        yield Provider(f"http://127.0.0.1:{server.server_port}")
    finally:
        server.shutdown()
        server.server_close()
