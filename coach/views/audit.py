from datetime import date, timedelta

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from accounts.sessions import current_player
from coach.audit import downloads, publishing
from coach.views import gzipped
from frontend.calendars import date_of
from games import dailies, parties

_DAYS_BACK = timedelta(days=7)


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    seals = publishing.seals_since(dailies.days_to_keep_ready()[0] - _DAYS_BACK)
    context = {
        "asked": _asked_for(request),
        "sealed": [seal for seal in seals if not seal.download],
        "closed": [seal for seal in reversed(seals) if seal.download],
    }
    return render(request, "coach/audit.html", context)


def _asked_for(request: HttpRequest) -> publishing.Seal | None:
    """The daily whose board led here."""
    if "day" not in request.GET:
        return None
    day = date_of(request.GET["day"])
    return publishing.seal_of(publishing.daily_on(request.GET.get("game", ""), day))


@require_safe
def download(request: HttpRequest, solitaire: str, day: date) -> HttpResponseBase:
    daily = publishing.daily_on(solitaire, day)
    if not (file := downloads.ready(daily)):
        with parties.request_turn(parties.party_of(current_player(request), request)):
            file = downloads.make(daily)
    response = gzipped.json_response(request, file.digest, lambda: bytes(file.gzipped), stream=True)
    response["Content-Disposition"] = content_disposition_header(True, f"{solitaire}-{day}.json")
    return response
