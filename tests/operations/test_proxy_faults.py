import pytest
from django.test import Client

from realtime.origin import is_own_origin
from tests.support.pages import words

pytestmark = pytest.mark.django_db

PORT_DROPPED = {"Host": "cards.example.org", "Origin": "http://cards.example.org:8080"}


def post_a_form(path="/new/golf/", **headers):
    return Client(enforce_csrf_checks=True).post(path, headers=headers)


def test_a_socket_that_lost_its_upgrade_is_named_and_logged_once(client, caplog):
    for _ in range(3):
        response = client.get("/ws/games/1/")
    assert response.status_code == 426
    assert "must pass on the Upgrade and Connection headers" in response.text
    assert caplog.messages.count(response.text) == 1


def test_a_form_whose_host_lost_its_port_is_named_on_the_page_and_in_the_log(caplog):
    response = post_a_form(**PORT_DROPPED)
    assert response.status_code == 403
    for told in (words(response), caplog.text):
        assert (
            "http://cards.example.org:8080 reached this site as http://cards.example.org," in told
        )
        assert "must pass on Host with its port" in told


def test_the_api_keeps_its_shape_and_logs_the_lost_port(caplog):
    assert post_a_form("/api/games", **PORT_DROPPED).json()["code"] == "forbidden"
    assert "must pass on Host with its port" in caplog.text


def test_a_socket_whose_host_lost_its_port_is_logged(caplog):
    headers = [(name.lower().encode(), value.encode()) for name, value in PORT_DROPPED.items()]
    assert not is_own_origin({"headers": headers})
    assert "must pass on Host with its port" in caplog.text


@pytest.mark.parametrize(
    "headers", [{"Origin": "http://testserver"}, PORT_DROPPED | {"Sec-Fetch-Site": "cross-site"}]
)
def test_the_proxy_is_not_blamed_for_a_stale_form_or_another_sites(headers, caplog):
    response = post_a_form(**headers)
    assert response.status_code == 403
    assert "proxy" not in words(response) + caplog.text


def test_a_proxy_that_hides_the_scheme_is_logged(settings, caplog):
    settings.SECURE_SSL_REDIRECT = True
    assert Client().get("/", headers={"X-Forwarded-For": "127.0.0.2"}).status_code == 301
    assert "without X-Forwarded-Proto" in caplog.text


def test_a_guest_can_play_through_fewer_proxies_than_were_counted(client, settings, caplog):
    settings.PROXY_COUNT = settings.ALLAUTH_TRUSTED_PROXY_COUNT = 2
    body, forwarded = {"game": "golf", "deal": 2}, {"X-Forwarded-For": "127.0.0.2"}
    assert client.post("/api/games", body, "application/json", headers=forwarded).status_code == 200
    assert "PATIENCE_TRUSTED_PROXIES" in caplog.text
