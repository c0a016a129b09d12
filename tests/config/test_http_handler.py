import asyncio
import threading

import pytest
from asgiref.testing import ApplicationCommunicator
from django.http import HttpResponse
from django.urls import path

from operations.processes import request_threads
from operations.processes.http_handler import OneTripHandler

pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db(transaction=True)]

begun, may_end = threading.Event(), threading.Event()


def slow(request):
    begun.set()
    may_end.wait(30)
    return HttpResponse()


urlpatterns = [path("slow/", slow), path("quick/", lambda request: HttpResponse())]


async def ask(site, address):
    scope = {"type": "http", "method": "GET", "path": address, "headers": []}
    client = ApplicationCommunicator(site, scope)
    await client.send_input({"type": "http.request"})
    return client


async def test_a_client_that_hangs_up_keeps_its_place_until_its_view_ends(monkeypatch):
    monkeypatch.setattr(request_threads, "REQUESTS_AT_ONCE", 1)
    site = request_threads.RequestThreads(OneTripHandler())
    gone = await ask(site, "/slow/")
    await asyncio.to_thread(begun.wait, 30)
    await gone.send_input({"type": "http.disconnect"})
    waiting = await ask(site, "/quick/")
    assert await waiting.receive_nothing(0.1)
    assert not gone.future.done()
    may_end.set()
    assert (await waiting.receive_output(30))["status"] == 200
    await waiting.wait(30)


async def test_a_static_file_is_served_with_the_security_headers(settings, tmp_path):
    (tmp_path / "club.css").write_text("p {}")
    settings.STATIC_ROOT = tmp_path
    client = await ask(OneTripHandler(), "/static/club.css")
    start = await client.receive_output(30)
    assert (b"X-Content-Type-Options", b"nosniff") in start["headers"]
    assert (await client.receive_output(30))["body"] == b"p {}"
    await client.wait(30)
