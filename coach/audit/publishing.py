"""What is published of a daily: its hash from the start, and all of it once it has closed."""

from datetime import date, datetime
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext

from coach.audit.dayfile import deal_hash
from coach.models import Download
from common.errors import NotFoundError
from engine import SOLITAIRES
from games import dailies
from games.models import Round


class Seal(NamedTuple):
    game: str
    day: date
    rules: str
    hash: str
    opens_at: datetime
    closes_at: datetime
    pro: int | None
    deal: str | None = None
    salt: str | None = None
    download: str | None = None
    digest: str | None = None


def daily_on(solitaire: str, day: date) -> Round:
    if solitaire in SOLITAIRES and (daily := dailies.find_daily(solitaire, day)):
        return daily
    raise NotFoundError(gettext("There is no such daily."))


def seal_of(daily: Round) -> Seal:
    assert daily.day, "Contests are private."
    deal = daily.deal
    hashed = deal_hash(daily.salt, daily.day, deal.rules_key, deal.cards)
    times = daily.opens_at, daily.closes_at
    seal = Seal(daily.solitaire, daily.day, deal.rules_key, hashed, *times, deal.pro_total)
    if not daily.closed:
        return seal
    download = reverse("coach:download", args=[daily.solitaire, daily.day])
    digest = Download.objects.filter(round=daily).values_list("digest", flat=True).first()
    return seal._replace(deal=deal.cards, salt=daily.salt, download=download, digest=digest)


def seals_since(day: date) -> list[Seal]:
    since = Round.objects.filter(day__gte=day).select_related("deal").order_by("day", "solitaire")
    return [seal_of(daily) for daily in since]
