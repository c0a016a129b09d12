"""Choosing and starting a casual game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

import solver
from accounts.sessions import current_player, player_or_new_guest
from frontend.preferences import preferences_of
from frontend.stamps import open_to_guests
from games import starting
from games.views.choices import LEVELS, WAYS, Choice, last_choice, remember
from games.views.common import rule_sets_of, tabs, waits_for_a_deal
from games.views.forms import NewGameForm


@open_to_guests
@require_http_methods(["GET", "HEAD", "POST"])
@waits_for_a_deal
def new_game(request: HttpRequest, solitaire: str | None = None) -> HttpResponse:
    player = current_player(request)
    rule_sets = rule_sets_of(solitaire or preferences_of(player).last_solitaire)
    last = last_choice(player, rule_sets[0].game)
    sent = request.POST if request.method == "POST" else None
    form = NewGameForm(rule_sets, sent, initial={"rules": last.rules.key, "deal": last.deal})
    if form.is_valid():
        chosen = form.cleaned_data
        if "link" in chosen:
            return redirect(chosen["link"])
        return _start(request, Choice.of(chosen["rules"], chosen["deal"]))
    context = {
        **tabs(last.rules),
        "form": form,
        "levels": LEVELS,
        "other_ways": {name: way for name, way in WAYS.items() if name not in LEVELS},
        "rule_sets": [(rules, solver.levels(rules)) for rules in rule_sets],
    }
    return render(request, "games/new.html", context, status=400 if form.errors else 200)


def _start(request: HttpRequest, choice: Choice) -> HttpResponse:
    player = player_or_new_guest(request)
    remember(player, choice)
    return redirect(starting.start_game(player, choice.request()))
