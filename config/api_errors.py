"""Gives the API's shape to the errors that Django raises before any route is reached."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin

_ERRORS = {
    404: {"code": "not_found", "message": "There is nothing at that address."},
    405: {"code": "malformed", "message": "That address does not take this method."},
}


class ApiErrorMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        error = _ERRORS.get(response.status_code) if request.path.startswith("/api/") else None
        if error is None or "json" in response["Content-Type"]:
            return response
        allowed = {"Allow": response["Allow"]} if "Allow" in response else {}
        return JsonResponse(error, status=response.status_code, headers=allowed)
