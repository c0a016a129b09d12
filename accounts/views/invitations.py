from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import admission, invitations
from accounts.sessions import account_of


@login_not_required
@require_safe
@never_cache
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link spends nothing, as chat programs open it too."""
    invitation = invitations.find(token)
    if member := account_of(request):
        if invitation:
            admission.bring_to_club(request, member, invitation)
        return redirect("/")
    if invitation is None:
        context = {"why_not": invitations.no_longer_works()}
        return render(request, "account/signup_closed.html", context, status=404)
    admission.hold(request, invitation)
    # A member who signs in instead comes back here, for the club.
    return redirect_to_login(request.path, reverse("account_signup"))
