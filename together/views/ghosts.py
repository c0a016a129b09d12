from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.sessions import player_or_new_guest
from frontend.stamps import open_to_guests
from together import ghosts
from together.views import common


@open_to_guests
@common.page_with_a_form
def race_a_run(request: HttpRequest, run_id: UUID) -> HttpResponse:
    if request.method == "POST":
        return redirect(ghosts.start_against(player_or_new_guest(request), run_id))
    return render(request, "together/ghost.html")
