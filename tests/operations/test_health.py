import pytest
from django.db import OperationalError

from games import log
from games.live import writer


@pytest.mark.django_db(transaction=True)
def test_a_database_that_takes_the_probe_but_no_moves_is_unwell_until_it_does(client, monkeypatch):
    def full(records):
        raise OperationalError("could not extend file: No space left on device")

    def is_well():
        return client.get("/healthz").json()["database"]

    assert is_well()
    with monkeypatch.context() as patch:
        patch.setattr(log, "append", full)
        writer._commit([])
    assert not is_well()
    monkeypatch.setattr(log, "append", lambda records: [])
    writer._commit([])
    assert is_well()
