from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods

from accounts import invitations
from accounts.sessions import signed_in_player
from common.links import is_only_here, site_url
from organiser.forms import InvitationForm
from together.models import Club


@require_http_methods(["GET", "POST"])
def listing(request: HttpRequest) -> HttpResponse:
    form = InvitationForm(request.POST or None, organiser=signed_in_player(request))
    if form.is_valid():
        chosen = form.cleaned_data
        club_key = chosen["club"].pk if chosen["club"] else ""
        made = invitations.make(chosen["uses"], chosen["days"], chosen["note"], club_key)
        return redirect("organiser:invitation", made.pk)
    context = {"form": form, "invitations": invitations.usable(), "mode": settings.SIGNUP}
    return render(request, "organiser/invitations.html", context)


@require_http_methods(["GET", "POST"])
def one(request: HttpRequest, number: int) -> HttpResponse:
    if request.method == "POST":
        invitations.revoke(number)
    invitation = invitations.usable().filter(pk=number).first()
    if invitation is None:
        messages.success(request, gettext("That invitation no longer lets anyone in."))
        return redirect("organiser:invitations")
    link = invitations.link(invitation, site_url(request))
    context = {
        "invitation": invitation,
        "link": link,
        "qr_code": invitations.qr_code(link),
        "only_here": is_only_here(link),
        "club": Club.objects.filter(pk=invitation.club_key).first(),
    }
    return render(request, "organiser/invitation.html", context)
