from datetime import time
from http import HTTPStatus

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import directory, zones
from accounts.sessions import signed_in_player
from common.errors import InvalidError
from common.links import site_url
from leaderboards import calendar_entry, reminders
from leaderboards.push import devices, services
from leaderboards.push.topics import Topic

_EVENING = time(24 - reminders.HOURS_OF_WARNING)


@require_http_methods(["GET", "POST"])
def choose(request: HttpRequest) -> HttpResponse:
    player = signed_in_player(request)
    if request.method == "GET":
        by_session = {device.session_id: device for device in player.devices.all()}
        device = by_session.get(request.session.session_key or "")
        context = {
            "on": reminders.is_on(player),
            "address": SimpleLazyObject(lambda: directory.verified_email(player) or ""),
            "evening": _EVENING,
            "push_key": settings.PUSH_SERVICES and services.keys().for_browsers,
            "topics": list(Topic),
            "chosen": device.topics if device else [Topic.STREAK],
            "device": device,
            "has_devices": bool(by_session),
        }
        return render(request, "leaderboards/reminders.html", context)
    if "on" in request.POST:
        reminders.turn_on(player, site_url(request))
        messages.success(request, gettext("The email is on."))
    elif "stop" in request.POST:
        reminders.stop_all(player.pk)
        messages.success(request, gettext("All reminders are off."))
    else:
        reminders.turn_off(player.pk)
        messages.success(request, gettext("The email is off."))
    return redirect("leaderboards:reminders")


@require_POST
def choose_for_device(request: HttpRequest) -> HttpResponse:
    player, session_key = signed_in_player(request), str(request.session.session_key)
    if "topics" not in request.POST:
        player.devices.filter(session=session_key).delete()
        messages.success(request, gettext("Notifications are off on this device."))
        return redirect("leaderboards:reminders")
    form = devices.SubscriptionForm(request.POST)
    if not form.is_valid():
        raise InvalidError(next(iter(form.errors.values()))[0])
    with transaction.atomic():
        reminders.note_answer(player, site_url(request))
        devices.subscribe(player, session_key, site_url(request), form)
    messages.success(request, gettext("Notifications are on for this device."))
    return redirect("leaderboards:reminders")


@require_POST
def decline(request: HttpRequest) -> HttpResponse:
    reminders.note_answer(signed_in_player(request), site_url(request))
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@require_safe
def calendar(request: HttpRequest) -> HttpResponse:
    player, site = signed_in_player(request), site_url(request)
    reminders.note_answer(player, site)
    entry = calendar_entry.daily(site, zones.today(player), _EVENING)
    headers = {"Content-Disposition": 'attachment; filename="daily.ics"'}
    return HttpResponse(entry, content_type="text/calendar; charset=utf-8", headers=headers)


@login_not_required
@csrf_exempt  # The token is the proof, and mail programs and notifications have no other.
@require_http_methods(["GET", "POST"])
def stop(request: HttpRequest, token: str) -> HttpResponse:
    """A mail scanner's GET changes nothing. In a browser, the page posts itself."""
    player_id = reminders.player_id_in(token)
    if request.method == "POST":
        reminders.stop_all(player_id)
    return render(request, "leaderboards/reminders_stop.html", {"done": request.method == "POST"})
