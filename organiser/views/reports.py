from itertools import groupby
from operator import attrgetter
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_GET, require_POST

from accounts.sessions import signed_in_player
from coach.evidence import describe
from organiser import powers, reports

_SHOWN = 50  # The rest come up as these are settled.


@require_GET
def listing(request: HttpRequest) -> HttpResponse:
    names = groupby(reports.names()[:_SHOWN], attrgetter("player_id"))
    context = {
        "names": [list(alike) for _, alike in names],
        "flags": [(flag, describe(flag)) for flag in reports.flags()[:_SHOWN]],
    }
    return render(request, "organiser/reports.html", context)


@require_POST
def settle_name(request: HttpRequest, number: int) -> HttpResponse:
    report, replace = reports.names().filter(pk=number).first(), "replace" in request.POST
    if report is None:
        return _done(request, gettext("That had been settled already."))
    powers.settle_report(signed_in_player(request), report, replace=replace)
    if replace:
        return _done(request, gettext("The name is replaced, and they will be asked for another."))
    return _done(request, gettext("The name stands."))


@require_POST
def settle_flag(request: HttpRequest, game_id: UUID) -> HttpResponse:
    flag, strike = reports.flags().filter(pk=game_id).first(), "strike" in request.POST
    if flag is None:
        return _done(request, gettext("That had been settled already."))
    powers.settle_flag(signed_in_player(request), flag, strike=strike)
    if strike:
        return _done(request, gettext("Struck. You can restore results from the member’s page."))
    return _done(request, gettext("The runs stand."))


def _done(request: HttpRequest, sentence: str) -> HttpResponse:
    messages.success(request, sentence)
    return redirect("organiser:reports")
