"""The JSON API: each app's routes, and the OpenAPI document that describes them."""

from typing import Any

from ninja import NinjaAPI
from ninja.openapi.schema import OpenAPISchema
from ninja.operation import Operation

from accounts.api_access import NO_TOKEN
from common import api_errors

_DESCRIPTION = (
    "Sign in by the form at `/accounts/login/`, and keep the `sessionid` cookie. On a write, send "
    "the `csrftoken` cookie, and its value in `X-CSRFToken`. Games are played at `/ws/games/{id}/`."
)


class _Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Generated clients use it as a name, so it must not tell which module holds the route."""
        return operation.view_func.__name__

    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        document = super().get_openapi_schema(**options)
        document["components"]["schemas"]["Error"] = api_errors.Error.model_json_schema()
        content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
        for operations in document["paths"].values():
            for operation in operations.values():
                operation["responses"]["4XX"] = {"description": "Refused", "content": content}
        return document


api = _Api(
    title="Patience Club", version="1", description=_DESCRIPTION, auth=NO_TOKEN, docs_url=None
)
for app in ("accounts", "frontend", "games", "games.offline", "leaderboards", "coach", "together"):
    api.add_router("", f"{app}.api.router")
for kind in api_errors.REFUSALS:
    api.add_exception_handler(kind, api_errors.refuse)
