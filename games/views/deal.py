"""A particular deal's own page, which is the link that players pass around."""

from threading import BoundedSemaphore

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods

import solver
from accounts.sessions import current_player, player_or_new_guest
from common.errors import BusyError, LimitError
from common.links import site_url
from engine import RULE_SETS, Cards, Position, Rules, format_deal, whole_deck
from frontend.stamps import open_to_guests
from games import access, limits, parties, solver_cache, starting
from games.views.forms import deal_link

# A hard deal holds a core and a large table for seconds, in the process that serves the moves.
_SEARCHES = BoundedSemaphore(1)
_QUEUE_SECONDS = 10


@open_to_guests
@require_http_methods(["GET", "HEAD", "POST"])
def deal(request: HttpRequest, rules_key: str, number: int | None = None) -> HttpResponse:
    if rules_key not in RULE_SETS:
        raise Http404
    rules = RULE_SETS[rules_key]
    cards = _linked_cards(request) if number is None else solver.numbered_deal(rules, number)
    access.check_may_study_cards(current_player(request), format_deal(cards))
    if request.method == "POST" and "verdict" not in request.POST:
        return _play(request, rules, cards, number)
    start = rules.start(cards)
    context = {
        "rules": rules,
        "number": number,
        "start": start,
        "link": site_url(request) + deal_link(rules, cards, number),
        "others": [(other, deal_link(other, cards, number)) for other in rules.variants()],
    }
    # The page asks by GET, so that Back and reload can ask again.
    if "verdict" in request.GET or "verdict" in request.POST:
        context["verdict"] = _verdict(request, start)
    elif rules.announces_no_win and _is_known_lost(request, start):
        context["verdict"] = solver.Verdict.UNWINNABLE
    return render(request, "games/deal.html", context)


def _is_known_lost(request: HttpRequest, start: Position) -> bool:
    """Past the allowance the page goes without the warning, which the table gives as well."""
    viewer = current_player(request)  # A mere look makes no guest.
    try:
        with limits.solver_time(viewer.pk if viewer else parties.party_of(None, request)):
            return solver_cache.verdict(start) is solver.Verdict.UNWINNABLE
    except LimitError:
        return False


def _verdict(request: HttpRequest, start: Position) -> solver.Verdict:
    if known := solver_cache.known_verdict(start):
        return known
    player = player_or_new_guest(request)
    with parties.request_turn(parties.party_of(player, request)):
        if not _SEARCHES.acquire(timeout=_QUEUE_SECONDS):
            raise BusyError(gettext("The solver is busy with other deals. Try again in a moment."))
        try:
            with limits.solver_time(player.pk):
                return solver_cache.verdict(start)
        finally:
            _SEARCHES.release()


def _linked_cards(request: HttpRequest) -> Cards:
    text = "".join(request.GET.get("cards", "").upper().split())
    return whole_deck(text[at : at + 2] for at in range(0, len(text), 2))


def _play(request: HttpRequest, rules: Rules, cards: Cards, number: int | None) -> HttpResponse:
    written = format_deal(cards) if number is None else None
    wanted = starting.GameRequest(**rules.as_dict(), deal=number, cards=written)
    table = starting.start_game(player_or_new_guest(request), wanted).get_absolute_url()
    return redirect(f"{table}?solution" if "solution" in request.POST else table)
