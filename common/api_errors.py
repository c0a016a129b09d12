"""One shape for every error of the API."""

from http import HTTPStatus

from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext, gettext_lazy
from ninja.errors import HttpError, ValidationError
from pydantic import BaseModel, Field

from common import api_faults
from common.errors import BrokenError, BusyError, InvalidError, NotFoundError, RefusedError
from common.links import is_api
from engine import MalformedError

REFUSALS = (RefusedError, MalformedError, ValidationError, HttpError, Http404, OperationalError)

_NOT_FOUND = NotFoundError(gettext_lazy("There is nothing at that address."))
# In place of Django's own pages, by their status.
_OUTSIDE_ANY_ROUTE = {
    400: InvalidError(gettext_lazy("That request could not be read.")),
    404: _NOT_FOUND,
    405: InvalidError(gettext_lazy("That address does not take this method.")),
    500: BrokenError(gettext_lazy("Something went wrong on the server. Try again later.")),
}


class Error(BaseModel):
    code: str = Field(examples=["malformed", "unauthorized", "forbidden", "not_found", "busy"])
    message: str = Field(description="A sentence fit to show a player.")


def _refusal(error: object) -> RefusedError:
    match error:
        case RefusedError():
            return error
        case OperationalError():
            return BusyError(
                gettext("The database did not answer, so nothing was done. Try again.")
            )
        case Http404():
            return _NOT_FOUND
        case ValidationError():
            return InvalidError(api_faults.in_words(error.errors))
        case HttpError():  # Ninja's own, for a body that it cannot parse.
            return InvalidError(api_faults.NOT_AN_OBJECT)
        case _:
            return InvalidError(str(error))


def _answer(refusal: RefusedError, status: int) -> JsonResponse:
    headers = {"WWW-Authenticate": "Bearer"} if status == HTTPStatus.UNAUTHORIZED else {}
    body = dict(Error(code=refusal.code, message=str(refusal)))
    return JsonResponse(body, status=status, headers=headers | refusal.headers)


def refuse(request: HttpRequest, error: object) -> HttpResponse:
    refusal = _refusal(error)
    return _answer(refusal, refusal.status)


class ApiErrorMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        refusal = _OUTSIDE_ANY_ROUTE.get(response.status_code)
        if not refusal or not is_api(request):
            return response
        if "json" in response["Content-Type"]:
            return response
        answer = _answer(refusal, response.status_code)
        if "Allow" in response:
            answer["Allow"] = response["Allow"]
        return answer
