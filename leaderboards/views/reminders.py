from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from accounts import directory, outbox
from accounts.sessions import signed_in_player
from common.links import site_url
from leaderboards import reminders


@require_http_methods(["GET", "POST"])
def choose(request: HttpRequest) -> HttpResponse:
    player = signed_in_player(request)
    if request.method == "GET":
        context = {
            "on": reminders.is_on(player),
            "address": outbox.has_mail_server() and directory.verified_email(player),
            "hours": reminders.HOURS_OF_WARNING,
        }
        return render(request, "leaderboards/reminders.html", context)
    if "on" in request.POST:
        reminders.turn_on(player, site_url(request))
    else:
        reminders.turn_off(player.pk)
    messages.success(request, f"The reminder is {'on' if 'on' in request.POST else 'off'}.")
    return redirect("leaderboards:reminders")


@csrf_exempt  # The token is the proof, and a mail program posts without a cookie.
@require_http_methods(["GET", "POST"])
def stop(request: HttpRequest, token: str) -> HttpResponse:
    """A mail scanner's GET changes nothing. In a browser, the page posts itself."""
    player_id = reminders.player_id_in(token)
    if request.method == "POST":
        reminders.turn_off(player_id)
    return render(request, "leaderboards/reminders_stop.html", {"done": request.method == "POST"})
