"""A daily's board, and the calendar that leads to any of them."""

from datetime import date
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.module_loading import import_string
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from accounts import zones
from accounts.models import Player
from accounts.sessions import account_of
from common import formats
from common.errors import InvalidError
from common.links import path_to
from engine import DECK, SOLITAIRES
from engine.ranking import Order
from frontend.calendars import Day, Month, month_after, month_before
from games import access
from games.models import Round
from leaderboards import boards, days, profiles
from leaderboards.distribution import distribution_of
from leaderboards.views.listing import Listing, among, listing, navigation
from leaderboards.views.queries import month_shown

_KEEPS_SCORE = {
    name: rules().start(DECK).final_score(0) is not None for name, rules in SOLITAIRES.items()
}


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return redirect("leaderboards:day", next(iter(SOLITAIRES)), days.TODAY)


@require_safe
def day(request: HttpRequest, solitaire: str, when: str) -> HttpResponse:
    player = account_of(request)
    shown, daily = days.find(solitaire, when, player)
    orders = [order for order in Order if order is not Order.SCORE or _KEEPS_SCORE[solitaire]]
    order, unaided, who = _order(request, orders), "unaided" in request.GET, among(request)
    board = field = boards.round_board(daily, among=who)
    distribution = distribution_of(field, daily.deal.par or 0) if daily else None
    if unaided or order is not Order.TOTAL:
        board = boards.round_board(daily, order, unaided=unaided, among=who)
    closed = daily is None or daily.closed
    rows = listing(request, board)
    own = rows.own.entry if rows.own else None
    if player and daily and not own:  # Left out by the filter, or unranked.
        own = field.entry_of(player)
    today = zones.today(player)
    paths = {name: path_to("leaderboards:day", name, when) for name in SOLITAIRES}
    context = navigation(request, solitaire, "day", paths) | {
        "day": shown,
        "daily": daily,
        "par": daily.deal.par if daily else None,
        "pro": daily.deal.pro_total if daily and order is Order.TOTAL and not rows.search else None,
        "may_watch_pro": bool(daily and daily.deal.pro_line and access.may_study(player, daily)),
        "keeps_score": _KEEPS_SCORE[solitaire],
        "ghosts": _ghosts_on_offer(player, daily, rows) if daily and closed else (),
        "closed": closed,
        "is_today": shown == today,
        "previous": shown - zones.DAY,
        "next": shown + zones.DAY if days.has_opened(shown + zones.DAY) else None,
        "orders": orders,
        "order": order,
        "unaided": unaided,
        "listing": rows,
        "rows_template": "leaderboards/rows/day.html",
        "own": own,
        "distribution": distribution,
        "chart": distribution.chart(own) if distribution and distribution.wins else None,
    }
    return render(request, "leaderboards/day.html", context)


@require_safe
def calendar(request: HttpRequest, solitaire: str) -> HttpResponse:
    player = account_of(request)
    today = zones.today(player)
    first = month_shown(request, today)
    opened = Round.objects.filter(solitaire=solitaire, opens_at__lte=timezone.now())
    in_month = {"day__gte": first, "day__lt": month_after(first)}
    results = player.results.filter(solitaire=solitaire, **in_month) if player else []
    own = {result.day: profiles.day_of(result) for result in results}

    def cell(each: date) -> Day:
        return own.get(each, Day())._replace(
            url=reverse("leaderboards:day", args=[solitaire, each])
        )

    earlier, later = opened.filter(day__lt=first), opened.filter(day__gte=month_after(first))
    month = Month(
        first,
        {each: cell(each) for each in opened.filter(**in_month).dates("day", "day")},
        today,
        f"?month={month_before(first):%Y-%m}" if earlier.exists() else "",
        f"?month={month_after(first):%Y-%m}" if later.exists() else "",
    )
    paths = {name: reverse("leaderboards:calendar", args=[name]) for name in SOLITAIRES}
    context = navigation(request, solitaire, "day", paths) | {"month": month}
    return render(request, "leaderboards/calendar.html", context)


def _ghosts_on_offer(viewer: Player | None, daily: Round, shown: Listing) -> set[UUID]:
    runs = [row.entry.game_id for row in (*shown.rows, shown.own) if row]
    offered = import_string(settings.GHOSTS_ON_OFFER)(viewer, daily).filter(pk__in=runs)
    return set(offered.values_list("pk", flat=True))


def _order(request: HttpRequest, orders: list[Order]) -> Order:
    if (name := request.GET.get("order", Order.TOTAL)) not in orders:
        raise InvalidError(
            gettext("This board is ordered by %(orders)s.") % {"orders": formats.one_of(orders)}
        )
    return Order(name)
