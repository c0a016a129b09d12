"""What the pages that choose or start a game share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext

from common.errors import BusyError
from engine import SOLITAIRES, Rules

View = Callable[..., HttpResponse]

SOLITAIRE_TITLES = {name: kind.title for name, kind in SOLITAIRES.items()}


def rule_sets_of(solitaire: str | None) -> tuple[Rules, ...]:
    """Those of the game that an address names, or of the first game. The default leads."""
    kind = SOLITAIRES.get(solitaire or next(iter(SOLITAIRES)))
    if kind is None:
        raise Http404
    return kind.variants()


def tabs(rules: Rules) -> dict[str, Any]:
    """The context for the row of tabs that leads from one game's page to the others'."""
    return {"solitaires": SOLITAIRE_TITLES, "solitaire": rules.game, "title": gettext(rules.title)}


def waits_for_a_deal(view: View) -> View:
    """While the solver has no deal ready, show a page that sends the same form again."""

    @wraps(view)
    def waiting(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except BusyError as error:
            context = {"reason": str(error), "sent": request.POST.dict()}
            return render(request, "games/waiting.html", context, status=error.status)

    return waiting
