from django.http import HttpRequest
from ninja import Body, Router

from accounts.api_access import READ
from accounts.sessions import current_player, player_or_new_guest
from frontend import preferences
from frontend.preferences import Preferences, preferences_of

router = Router(tags=["preferences"])


@router.get("/preferences", response=Preferences, auth=READ)
def get_preferences(request: HttpRequest) -> Preferences:
    return preferences_of(current_player(request))


@router.patch("/preferences", response=Preferences)
def change_preferences(request: HttpRequest, changes: Body[Preferences]) -> Preferences:
    """Changes only the fields that are sent. A visitor becomes a guest, to have them kept."""
    player = player_or_new_guest(request)
    return preferences.change_preferences(player, changes.model_dump(exclude_unset=True))
