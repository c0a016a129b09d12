from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.sessions import current_player, player_or_new_guest
from frontend.stamps import open_to_guests
from together import ghosts
from together.offers import why_not
from together.views import common


@open_to_guests
@common.page_with_a_form
def race_a_run(request: HttpRequest, run_id: UUID) -> HttpResponse:
    viewer = current_player(request)
    if request.method == "POST":
        ghosts.run_to_race(viewer, run_id)  # A refusal makes no guest.
        return redirect(ghosts.start_against(player_or_new_guest(request), run_id))
    shut_out = why_not(lambda: ghosts.run_to_race(viewer, run_id))
    return render(request, "together/ghost.html", {"shut_out": shut_out})
