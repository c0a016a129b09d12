from pathlib import Path

import pytest
from django.db import connection

from games.models import Deal
from operations import tasks


@pytest.mark.django_db(transaction=True)
def test_sqlites_file_shrinks_once_much_of_it_is_empty():
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL sees to its own files")
    file = Path(connection.settings_dict["NAME"])
    Deal.objects.bulk_create(Deal(line="d " * 100_000) for _ in range(40))
    tasks.shrink_file()
    full = file.stat().st_size
    Deal.objects.all().delete()
    tasks.shrink_file()
    assert file.stat().st_size < full / 3
