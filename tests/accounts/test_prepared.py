from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from accounts.prepared import prepared
from tests.support.games import make_player

pytestmark = pytest.mark.django_db


def test_a_query_is_built_once_for_each_shape_and_read_afresh_every_time():
    built = []

    @prepared
    def names(order, *, ids):
        built.append(order)
        return Player.objects.filter(pk__in=ids).order_by(order).values_list("username", flat=True)

    ann, bob = make_player("ann"), make_player("bob")
    assert names("pk", ids=[bob.pk]) == ["bob"]
    Player.objects.filter(pk=bob.pk).update(username="rob")
    assert names("pk", ids=[bob.pk, ann.pk]) == ["ann", "rob"]
    assert names("-pk", ids=[bob.pk, ann.pk]) == ["rob", "ann"]
    assert names("pk", ids=[]) == []
    assert built == ["pk", "-pk"]


def test_rows_are_those_that_the_orm_gives():
    def joined(*, before, name):
        members = Player.objects.filter(is_guest=False, username__contains="n")
        return members.filter(date_joined__lt=before).exclude(username=name).values()

    make_player("ann", preferences={"sound": True})
    make_player("nan")
    query, now = prepared(joined), timezone.now()
    for before, name, count in ((now, "nan", 1), (now, "%s'", 2), (now - timedelta(1), "", 0)):
        rows = query(before=before, name=name)
        assert (rows, len(rows)) == (list(joined(before=before, name=name)), count)
