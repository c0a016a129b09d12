from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import invitations


@require_safe
@never_cache
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link spends nothing, as chat programs open it too."""
    request.session["invitation"] = invitations.find(token).token
    return redirect("account_signup")
