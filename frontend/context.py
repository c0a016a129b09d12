"""What every page knows."""

from typing import Any

from django.http import HttpRequest
from django.middleware.csrf import get_token

from accounts.sessions import current_player
from frontend.preferences import preferences_of


def viewer(request: HttpRequest) -> dict[str, Any]:
    get_token(request)  # Sets the cookie that scripts send back, on pages without a form too.
    # An error page may be drawn before the authentication middleware has run.
    player = current_player(request) if hasattr(request, "user") else None
    return {"viewer": player, "preferences": preferences_of(player)}
