"""What waits for an organiser's ruling."""

from django.db.models import F, Prefetch, QuerySet

from accounts.models import NameReport
from coach.models import Flag
from games.models import Game


def names() -> QuerySet[NameReport]:
    still_held = NameReport.objects.filter(handled=False, name=F("player__username"))
    return still_held.select_related("player", "reporter").order_by("player", "pk")


def with_runs(flags: QuerySet[Flag]) -> QuerySet[Flag]:
    earlier = Game.objects.select_related("round", "player").order_by("round__day")
    flags = flags.select_related("game__player", "game__round")
    return flags.prefetch_related(Prefetch("earlier", earlier))


def flags() -> QuerySet[Flag]:
    return with_runs(Flag.objects.filter(handled=False)).order_by("created_at")
