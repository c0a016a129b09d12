import pytest
import schemathesis
from hypothesis import settings
from schemathesis.checks import not_a_server_error

from tests.support.bot import Bot


@pytest.fixture(scope="module")
def bot(server):
    return Bot(server.url).sign_up()


@pytest.fixture(scope="module")
def described_api(server):
    return schemathesis.openapi.from_url(f"{server.url}/api/openapi.json")


schema = schemathesis.pytest.from_fixture("described_api")


@schema.parametrize()
@settings(max_examples=20)
def test_no_request_brings_a_server_error(case, bot):
    headers = {"Cookie": bot.cookie, "X-CSRFToken": bot.http.cookies["csrftoken"]}
    case.call_and_validate(headers=headers, checks=[not_a_server_error])
