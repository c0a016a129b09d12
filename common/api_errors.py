"""One shape for every error of the API."""

from typing import Any

from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext
from ninja.errors import HttpError, ValidationError
from pydantic import BaseModel, Field

from common.errors import BusyError, InvalidError, NotFoundError, RefusedError
from engine import MalformedError

REFUSALS = (RefusedError, MalformedError, ValidationError, HttpError, Http404, OperationalError)

_NOT_FOUND = NotFoundError("There is nothing at that address.")
_BEFORE_ANY_ROUTE = {404: _NOT_FOUND, 405: InvalidError("That address does not take this method.")}
_NOT_AN_OBJECT = "The body must be a JSON object."


class Error(BaseModel):
    code: str = Field(examples=["malformed", "unauthorized", "forbidden", "not_found", "busy"])
    message: str = Field(description="A sentence fit to show a player.")


def _fault(fault: dict[str, Any]) -> str:
    place, *path = fault["loc"]
    if place == "body":
        path = path[1:]  # The first is the view's own name for the body.
    if not path:
        return _NOT_AN_OBJECT
    if fault["type"] == "extra_forbidden":
        return f"There is no field {path[-1]!r}."
    return f"{path[0]}: {fault['msg']}."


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
            return InvalidError(" ".join(map(_fault, error.errors[:5])))
        case HttpError():  # Ninja's own, for a body that it cannot parse.
            return InvalidError(_NOT_AN_OBJECT)
        case _:
            return InvalidError(str(error))


def _answer(refusal: RefusedError, status: int) -> JsonResponse:
    return JsonResponse(dict(Error(code=refusal.code, message=str(refusal))), status=status)


def refuse(request: HttpRequest, error: object) -> HttpResponse:
    refusal = _refusal(error)
    return _answer(refusal, refusal.status)


class ApiErrorMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        refusal = _BEFORE_ANY_ROUTE.get(response.status_code)
        if not refusal or not request.path.startswith("/api/"):
            return response
        if "json" in response["Content-Type"]:
            return response
        answer = _answer(refusal, response.status_code)
        if "Allow" in response:
            answer["Allow"] = response["Allow"]
        return answer
