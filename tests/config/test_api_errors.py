import pytest
from django.test import Client

from tests.support.games import make_player

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("{x", "The body must be a JSON object."),
        ("[]", "The body must be a JSON object."),
        ("", "The body must be a JSON object."),
        ('{"timezone": "Asia/Kolkata"}', "There is no field 'timezone'."),
        ('{"bot": false}', "bot: Input should be True."),
    ],
)
def test_a_bad_body_is_told_its_fault(client, body, message):
    client.force_login(make_player())
    answer = client.patch("/api/me", body, "application/json")
    assert (answer.status_code, answer.json()) == (400, {"code": "malformed", "message": message})


def test_a_write_without_the_csrf_cookie_is_given_one():
    client = Client(enforce_csrf_checks=True)
    refused = client.patch("/api/preferences", {}, "application/json")
    assert refused.json()["code"] == "forbidden"
    headers = {"X-CSRFToken": refused.cookies["csrftoken"].value}
    assert client.patch("/api/preferences", {}, "application/json", headers=headers).json()["theme"]


def test_every_operation_has_a_name_of_its_own_and_describes_its_errors(client):
    paths = client.get("/api/openapi.json").json()["paths"]
    operations = [operation for methods in paths.values() for operation in methods.values()]
    assert len({operation["operationId"] for operation in operations}) == len(operations)
    assert all("4XX" in operation["responses"] for operation in operations)
