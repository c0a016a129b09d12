import pytest
import schemathesis
from hypothesis import given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error

from tests.support.bot import Bot


@pytest.mark.thorough
def test_no_generated_request_brings_a_server_error(server):
    bot = Bot(server.url).sign_up()
    headers = {"Cookie": bot.cookie, "X-CSRFToken": bot.http.cookies["csrftoken"]}
    schema = schemathesis.openapi.from_url(f"{server.url}/api/openapi.json")
    operations = [result.ok() for result in schema.get_all_operations()]
    assert len(operations) > 20

    for operation in operations:
        cases = operation.as_strategy()
        if operation.body:
            cases |= operation.as_strategy(generation_mode=GenerationMode.NEGATIVE)

        @settings(max_examples=20 if operation.body else 3)
        @given(cases)
        def send(case):
            case.call_and_validate(headers=headers, checks=[not_a_server_error])

        send()
