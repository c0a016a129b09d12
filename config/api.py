"""The JSON API: each app's routes, with one shape for every error."""

from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.utils import check_csrf

from accounts.errors import BusyError, ForbiddenError, InvalidError, NotFoundError, RefusedError
from engine import MalformedError


def _same_site(request: HttpRequest) -> bool:
    """Guests may call the API too, so each route asks for itself who the player is."""
    if check_csrf(request):
        raise ForbiddenError("Send the csrftoken cookie, and its value in the X-CSRFToken header.")
    return True


api = NinjaAPI(title="Patience Club", version="1", auth=_same_site, docs_url=None)
api.add_router("", "accounts.api.router")
api.add_router("", "frontend.api.router")
api.add_router("", "games.api.router")
api.add_router("", "leaderboards.api.router")
api.add_router("", "coach.api.router")
api.add_router("", "together.api.router")


def _refusal(error: Exception) -> RefusedError:
    match error:
        case RefusedError():
            return error
        case OperationalError():
            return BusyError("The database did not answer, so nothing was done. Try again.")
        case Http404():
            return NotFoundError("There is nothing at that address.")
        case ValidationError():
            faults = (f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors[:5])
            return InvalidError("; ".join(faults))
        case _:
            return InvalidError(str(error))


def _refuse(request: HttpRequest, error: Exception | type[Exception]) -> HttpResponse:
    assert isinstance(error, Exception)
    refusal = _refusal(error)
    body = {"code": refusal.code, "message": str(refusal)}
    return api.create_response(request, body, status=refusal.status)


for kind in (RefusedError, MalformedError, ValidationError, HttpError, Http404, OperationalError):
    api.add_exception_handler(kind, _refuse)
