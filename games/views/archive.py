"""The closed dailies, a month at a time."""

from datetime import date
from typing import NamedTuple

from django.db.models import Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from accounts import zones
from accounts.models import Player
from accounts.sessions import current_player, player_or_new_guest
from engine import Status
from frontend.calendars import Day, Month, date_of, month_after, month_before
from frontend.stamps import open_to_guests
from games import starting
from games.models import Game, Round
from games.views.common import rule_sets_of, tabs


class Tried(NamedTuple):
    daily: Round
    games: list[Game]  # The player's, ranked or casual, oldest first.

    @property
    def best_total(self) -> int | None:
        wins = (game for game in self.games if game.status == Status.WON and not _is_struck(game))
        return min((game.total for game in wins), default=None)


def _is_struck(game: Game) -> bool:
    return game.by_bot or hasattr(game, "strike")


@require_safe
def archive(request: HttpRequest, solitaire: str | None = None) -> HttpResponse:
    rules, player = rule_sets_of(solitaire)[0], current_player(request)
    today = zones.today(player)
    dailies = Round.objects.filter(solitaire=rules.game, day__lte=today)
    earliest = (dailies.aggregate(day=Min("day"))["day"] or today).replace(day=1)
    latest = today.replace(day=1)
    asked = date_of(f"{request.GET['month']}-01") if "month" in request.GET else latest
    first = min(max(asked, earliest), latest)
    tried = _tried(player, list(dailies.filter(day__gte=first, day__lt=month_after(first))))
    playable = [each for each in tried.values() if each.daily.closed or each.games]
    month = Month(
        first,
        {day: _day(each, day == today) for day, each in tried.items()},
        current=today,
        previous_url=f"?month={month_before(first):%Y-%m}" if first > earliest else "",
        next_url=f"?month={month_after(first):%Y-%m}" if first < latest else "",
    )
    won = sum(each.best_total is not None for each in playable)
    to_come = any(day < today and each not in playable for day, each in tried.items())
    context = tabs(rules) | {
        "month": month,
        "playable": len(playable),
        "won": won,
        "to_come": to_come,
    }
    return render(request, "games/archive.html", context)


@open_to_guests
@require_POST
def play_day(request: HttpRequest, solitaire: str) -> HttpResponse:
    rules, day = rule_sets_of(solitaire)[0], date_of(request.POST.get("day", ""))
    wanted = starting.GameRequest(**rules.as_dict(), day=day)
    return redirect(starting.start_game(player_or_new_guest(request), wanted))


def _tried(player: Player | None, dailies: list[Round]) -> dict[date, Tried]:
    by_deal = {daily.deal_id: Tried(daily, []) for daily in dailies}
    if player:
        games = player.games.filter(deal__in=by_deal, played=True, practice=False)
        for game in games.select_related("strike").order_by("created_at"):
            by_deal[game.deal_id].games.append(game)
    return {each.daily.day: each for each in by_deal.values() if each.daily.day}


def _day(tried: Tried, is_today: bool) -> Day:
    last = tried.games[-1] if tried.games else None
    if last and not last.ended:
        return Day("playing", gettext("in progress"), url=last.get_absolute_url())
    if tried.best_total is not None:
        day = Day("won", gettext("won with a total of %(total)s") % {"total": tried.best_total})
    elif last and last.by_bot:
        day = Day("played", gettext("played by a bot"))
    elif last and _is_struck(last):
        day = Day("played", gettext("struck by an admin"))
    else:
        day = Day("played", gettext("not won yet")) if last else Day(note=gettext("not played"))
    if tried.daily.closed or last:
        return day._replace(submits="day")
    if is_today:
        return Day(note=gettext("today’s daily"), url=reverse("games:home"))
    return Day(note=gettext("still being played for rank elsewhere"))
