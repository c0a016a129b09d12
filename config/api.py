"""The JSON API: each app's routes, and the OpenAPI document that describes them."""

from typing import Any

from ninja import NinjaAPI
from ninja.openapi.schema import OpenAPISchema
from ninja.operation import Operation

from accounts.api_access import NO_TOKEN
from common import api_errors, identity

_DESCRIPTION = (
    "[Make a token](/accounts/tokens/), and send it as `Authorization: Bearer TOKEN`. Routes with "
    "no padlock take no token, but only a session's cookies. Games are played on a WebSocket at "
    "`/ws/games/{id}/`.\n\n"
    "What you try here really happens: as the token that you authorize, or else as whoever is "
    "signed in."
)
_ROUTERS = (
    "games.api",
    "leaderboards.api",
    "leaderboards.standings_api",
    "together.clubs.api",
    "together.api",
    "coach.api",
    "accounts.api",
    "frontend.api",
    "games.offline.api",
)


class _Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Generated clients use it as a name, so it must not tell which module holds the route."""
        return operation.view_func.__name__

    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        document = super().get_openapi_schema(**options)
        document["info"]["title"] = identity.current().name
        document["components"]["schemas"]["Error"] = api_errors.Error.model_json_schema()
        content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
        for operations in document["paths"].values():
            for operation in operations.values():
                operation["responses"]["4XX"] = {"description": "Refused", "content": content}
                if "security" in operation:
                    operation["security"].append({})  # Cookies will do too.
        return document


api = _Api(
    title="Patience Club", version="1", description=_DESCRIPTION, auth=NO_TOKEN, docs_url=None
)
for module in _ROUTERS:
    api.add_router("", f"{module}.router")
for kind in api_errors.REFUSALS:
    api.add_exception_handler(kind, api_errors.refuse)
