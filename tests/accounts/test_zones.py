from datetime import UTC, date, datetime, timedelta
from itertools import pairwise

import pytest
import time_machine
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts import zones
from accounts.models import Player
from common.errors import InvalidError, LimitError
from games import dailies
from tests.support.games import make_player

pytestmark = pytest.mark.django_db
INSTANT = timedelta(microseconds=1)
FAR_WEST, FAR_EAST = "Pacific/Pago_Pago", "Pacific/Kiritimati"


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def regular(zone):
    """A player who has begun a daily."""
    player = make_player(time_zone=zone)
    zones.note_daily_started(player)
    return player


def change_at(moment, player, zone):
    with time_machine.travel(utc(moment), tick=False):
        zones.change_zone(player, zone)


@pytest.mark.parametrize(
    ("zone", "midnight"),
    [
        ("Asia/Kathmandu", "2027-03-01 18:15"),
        (FAR_EAST, "2027-03-01 10:00"),
        (FAR_WEST, "2027-03-02 11:00"),
        ("America/Los_Angeles", "2027-03-02 08:00"),
    ],
)
def test_the_date_changes_at_the_zones_own_midnight(zone, midnight):
    player, midnight = Player(time_zone=zone), utc(midnight)
    assert zones.today(player, midnight - INSTANT) == date(2027, 3, 1)
    assert zones.today(player, midnight) == date(2027, 3, 2)
    assert zones.next_midnight(player, midnight - timedelta(hours=20)) == midnight


@pytest.mark.parametrize(
    ("zone", "day", "hours"),
    [
        ("America/New_York", date(2026, 3, 8), 23),
        ("America/New_York", date(2026, 11, 1), 25),
        ("America/Havana", date(2024, 3, 10), 23),  # It has no 00:00.
        ("America/Havana", date(2024, 11, 3), 25),  # It has two.
        ("America/Santiago", date(2024, 4, 6), 25),  # 24:00 goes back to 23:00.
    ],
)
def test_a_day_on_which_the_clocks_change_is_one_date(zone, day, hours):
    player = Player(time_zone=zone)
    start = zones.day_starts_at(player, day)
    end = zones.next_midnight(player, start)
    assert end - start == timedelta(hours=hours)
    dates = [zones.today(player, at) for at in (start - INSTANT, start, end - INSTANT, end)]
    assert dates == [day - zones.DAY, day, day, day + zones.DAY]


def test_nobody_is_on_utc():
    assert zones.today(None, utc("2027-03-01 23:59")) == date(2027, 3, 1)
    assert zones.next_midnight(None, utc("2027-03-01 23:59")) == utc("2027-03-02 00:00")


def test_until_the_first_daily_a_change_is_at_once_and_free():
    player, now = make_player(), "2027-03-01 10:30"
    for zone, day in [(FAR_EAST, date(2027, 3, 2)), (FAR_WEST, date(2027, 2, 28))]:
        change_at(now, player, zone)
        assert zones.today(player, utc(now)) == day
    assert not player.zone_changes.exists()


def test_flying_east_waits_for_midnight_and_reports_the_date_that_it_skips():
    player = regular(FAR_WEST)
    change_at("2027-03-01 20:00", player, FAR_EAST)
    midnight = utc("2027-03-02 11:00")
    assert zones.next_midnight(player, utc("2027-03-01 20:00")) == midnight
    assert zones.today(player, midnight - INSTANT) == date(2027, 3, 1)
    assert zones.today(player, midnight) == date(2027, 3, 3)
    assert zones.skipped_dates(player) == {date(2027, 3, 2)}
    assert zones.day_starts_at(player, date(2027, 3, 2)) == midnight


def test_flying_west_holds_the_date_so_that_a_missed_one_does_not_come_back():
    player = regular(FAR_EAST)
    change_at("2027-03-01 09:00", player, FAR_WEST)
    midnight = utc("2027-03-01 10:00")
    assert zones.today(player, midnight) == date(2027, 3, 2)
    assert zones.next_midnight(player, midnight) == utc("2027-03-03 11:00")
    assert zones.skipped_dates(player) == set()


def test_the_zone_cannot_be_flipped_back_within_seven_days():
    player = regular("UTC")
    change_at("2027-03-01 12:00", player, "Asia/Tokyo")
    change_at("2027-03-01 12:01", player, "Asia/Tokyo")
    with pytest.raises(LimitError, match="21:00 on 8 March"):
        change_at("2027-03-08 11:59", player, "UTC")
    change_at("2027-03-08 12:00", player, "UTC")
    assert player.zone_changes.count() == 2


def test_a_change_made_with_an_old_copy_of_the_player_still_waits():
    player = make_player()
    zones.note_daily_started(Player.objects.get(pk=player.pk))
    zones.change_zone(player, FAR_WEST)
    assert zones.pending_change_at(player)


def test_a_change_that_races_the_first_daily_cannot_turn_the_date_back():
    player = make_player(time_zone=FAR_EAST)
    zones.change_zone(Player.objects.get(pk=player.pk), FAR_WEST)
    zones.note_daily_started(player)
    assert zones.today(Player.objects.get(pk=player.pk)) == zones.today(player)


@pytest.mark.parametrize("zone", ["", "Mars/Olympus", "../UTC", "America", "localtime", "UTC\0"])
def test_only_a_real_zone_is_taken(zone):
    with pytest.raises(InvalidError):
        zones.change_zone(make_player(), zone)


ZONES = st.sampled_from(
    [FAR_WEST, FAR_EAST, "Etc/GMT+12", "Pacific/Apia", "America/Havana", "Australia/Lord_Howe"]
) | st.sampled_from(sorted(zones.zone_names()))


@settings(max_examples=60)
@given(
    first_zone=ZONES,
    start_day=st.integers(0, 365),
    steps=st.lists(st.tuples(ZONES, st.integers(1, 240 * 60)), min_size=1, max_size=5),
)
def test_a_date_never_goes_backward_and_every_gap_is_a_skipped_date(first_zone, start_day, steps):
    player, dates = regular(first_zone), []
    with time_machine.travel(utc("2027-01-01") + start_day * zones.DAY, tick=False) as clock:
        for zone, minutes in [*steps, (None, 3 * 24 * 60)]:
            dates.append(zones.today(player))
            if zone and not zones.next_change_allowed_at(player):
                zones.change_zone(player, zone)
            until = timezone.now() + timedelta(minutes=minutes)
            while (now := timezone.now()) < until:
                day, midnight = zones.today(player), zones.next_midnight(player)
                assert zones.today(player, midnight - INSTANT) == day
                assert zones.today(player, midnight) > day
                assert dailies.opens_at(day) <= now < dailies.closes_at(day)
                dates.append(day)
                clock.move_to(min(midnight, until, now + timedelta(hours=5)))
    assert all(earlier <= later for earlier, later in pairwise(dates))
    span = {dates[0] + step * zones.DAY for step in range((dates[-1] - dates[0]).days + 1)}
    assert span - set(dates) == zones.skipped_dates(player)


def patch_me(client, **body):
    return client.patch("/api/me", body, "application/json")


def test_the_api_sets_the_zone_and_then_limits_it(as_ada, ada):
    assert as_ada.get("/api/me").json()["time_zone"] == "UTC"
    assert patch_me(as_ada, time_zone="Asia/Kolkata").json()["time_zone_applies_at"] is None
    ada.refresh_from_db()
    zones.note_daily_started(ada)
    me = patch_me(as_ada, time_zone="Europe/Paris").json()
    assert me["time_zone_applies_at"] == me["next_midnight"]
    refused = patch_me(as_ada, time_zone="UTC")
    assert (refused.status_code, refused.json()["code"]) == (429, "limit")


def test_the_api_refuses_strangers_and_nonsense(as_ada, client):
    assert patch_me(client, time_zone="UTC").status_code == 401
    for zone in ("Nowhere", 5, "\ud800"):
        assert patch_me(as_ada, time_zone=zone).json()["code"] == "malformed"


def test_the_page_says_when_a_change_applies_and_why_another_is_refused(as_ada, ada):
    zones.note_daily_started(ada)
    page = as_ada.post("/accounts/time-zone/", {"time_zone": "Asia/Tokyo"}, follow=True)
    assert "Asia/Tokyo from your next midnight" in page.text
    assert "once in seven days" in as_ada.post("/accounts/time-zone/", {"time_zone": "UTC"}).text
