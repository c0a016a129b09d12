import pytest
from django.test import Client

from tests.support.accounts import PASSWORD, sign_in
from tests.support.games import make_player


@pytest.fixture
def olga(db):
    return make_player("Olga", password=PASSWORD, is_staff=True, is_superuser=True)


@pytest.fixture
def as_olga(olga):
    sign_in(client := Client(), "Olga")
    return client


@pytest.fixture
def bob(db):
    return make_player("Bob Ash", password=PASSWORD)
