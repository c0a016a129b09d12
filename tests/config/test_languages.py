import pytest
from django.utils import translation


@pytest.fixture(autouse=True)
def _leave_no_language_active():
    yield
    translation.deactivate()


@pytest.mark.parametrize("asked", ["de", "en-US", "*"])
def test_a_language_that_the_site_lacks_gets_british_english(client, db, asked):
    page = client.get("/accounts/login/", headers={"Accept-Language": asked})
    assert page["Content-Language"] == "en-gb"
    assert "Password" in page.text


def test_a_listed_language_follows_the_browser(client, db, settings):
    settings.LANGUAGES = [*settings.LANGUAGES, ("de", "Deutsch")]
    assert "Passwort" in client.get("/accounts/login/", headers={"Accept-Language": "de"}).text
