"""The overview, and what concerns the whole site."""

import tempfile
from pathlib import Path

from allauth.account.decorators import reauthentication_required
from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext
from django.views.decorators.http import require_GET, require_http_methods

from accounts import invitations
from accounts.models import Player
from accounts.sessions import signed_in_player
from common import identity
from common.errors import RefusedError
from operations import backups
from organiser import log, reports, wellbeing
from organiser.forms import SiteForm
from organiser.identity import stored

_LINES_A_PAGE = 50


@require_GET
def overview(request: HttpRequest) -> HttpResponse:
    context = {
        "checks": wellbeing.checks(),
        "members": Player.objects.members().count(),
        "invitations": invitations.usable().count(),
        "waiting": reports.names().values("player").order_by().distinct().count()
        + reports.flags().count(),
        "site": identity.refresh(),  # Another process may have taken the edit that led here.
    }
    return render(request, "organiser/overview.html", context)


@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest) -> HttpResponse:
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    form = SiteForm(*sent, instance=stored(), usual_name=settings.SITE_NAME)
    if form.is_valid():
        form.save()
        identity.refresh()
        messages.success(request, gettext("Saved."))
        return redirect("organiser:overview")
    # Not 200, so that the same form may be sent again with another file.
    return render(request, "organiser/site.html", {"form": form}, status=400 if sent else 200)


@require_GET
def deeds(request: HttpRequest) -> HttpResponse:
    page = Paginator(log.newest_first(), _LINES_A_PAGE).get_page(request.GET.get("page"))
    lines = [(deed, log.sentence(deed)) for deed in page]
    return render(request, "organiser/log.html", {"page": page, "lines": lines})


@require_GET
@reauthentication_required  # type: ignore[untyped-decorator]
def backup(request: HttpRequest) -> HttpResponse:
    return render(request, "organiser/backup.html")


@require_GET
@reauthentication_required  # type: ignore[untyped-decorator]
def download_backup(request: HttpRequest) -> HttpResponse:
    """A link and not a form, as the answer to a form is kept in the database for its repeats."""
    try:
        with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
            file = Path(folder, backups.dated_name())
            backups.back_up(file)
            content = file.read_bytes()
    except OSError as error:
        refusal = gettext("The backup could not be written. Is the server’s disk full?")
        raise RefusedError(refusal) from error
    log.record(signed_in_player(request), log.Kind.BACKED_UP, None)
    headers = {"Content-Disposition": content_disposition_header(True, file.name)}
    return HttpResponse(content, "application/zip", headers=headers)
