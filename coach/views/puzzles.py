from typing import Any

from django.contrib import messages
from django.db.models import Count, Min, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import Player
from accounts.sessions import current_player
from coach import puzzles
from coach.models import Puzzle
from engine import DECK, HIDDEN
from frontend.stamps import open_to_guests


@require_safe
@never_cache
def queue(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    puzzle = puzzles.due_puzzles(player).first()
    if puzzle is None:
        return render(request, "coach/puzzles_done.html", _progress(player))
    # Sorted by their words, since the stored order tells which was played and which is best.
    options = sorted(puzzle.options, key=lambda option: option.plan)
    context = {**_progress(player), **_position(puzzle), "options": options}
    return render(request, "coach/puzzle.html", context)


@open_to_guests
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def answer(request: HttpRequest, puzzle_id: int) -> HttpResponse:
    player = current_player(request)
    puzzle = puzzles.own_puzzle(player, puzzle_id)
    if request.method == "POST":
        if not puzzles.answer(puzzle, request.POST.get("plan", "")):
            messages.info(
                request, gettext("This puzzle was already answered. The earlier answer is shown.")
            )
        return redirect("coach:puzzle", puzzle.pk)
    chosen = next((each for each in puzzle.options if each.plan == puzzle.last_answer), None)
    if chosen is None:
        return redirect("coach:puzzles")
    options = sorted(puzzle.options, key=lambda option: -option.chance)
    context = {**_progress(player), **_position(puzzle), "options": options, "chosen": chosen}
    context["honest"] = puzzles.has_honest_odds(puzzle)
    return render(request, "coach/puzzle_answer.html", context)


def _progress(player: Player | None) -> dict[str, Any]:
    counts = puzzles.puzzles_of(player).aggregate(
        total=Count("pk"), learned=Count("pk", filter=Q(due_at=None)), next_at=Min("due_at")
    )
    return {**counts, "due": puzzles.due_puzzles(player).count()}


def _position(puzzle: Puzzle) -> dict[str, Any]:
    sight = puzzles.sight_of(puzzle)
    position = sight.position
    stock = [HIDDEN if card in sight.unseen else card for card in position.stock]
    return {
        "puzzle": puzzle,
        "rules": position.rules,
        "view": {**position.table(), "stock_seen": stock, "rules": position.rules.as_dict()},
        "unseen": [card for card in DECK if card in sight.unseen],
        "known_stock": [card for card in stock if card != HIDDEN],
    }
