"""This app's share of a player's export."""

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount

from accounts import blocks, friends
from accounts.models import Player
from common import exports


def register() -> None:
    exports.register_section("account", _account)
    exports.register_section("friends", _friends)
    exports.register_section("tokens", _tokens)
    exports.register_section("notices", _notices)
    exports.register_section("names_reported", _names_reported)


def _account(player: Player) -> dict[str, object]:
    changes = player.zone_changes.order_by("asked_at")
    return {
        "name": player.username,
        "joined_at": player.date_joined,
        "last_signed_in_at": player.last_login,
        "emails": list(EmailAddress.objects.filter(user=player).values("email", "verified")),
        "linked_sign_ins": list(
            SocialAccount.objects.filter(user=player).values_list("extra_data", flat=True)
        ),
        "bot": player.is_bot,
        "visibility": player.visibility,
        "preferences": player.preferences,
        "language": player.language,
        "browsed_language": player.browsed_language,
        "time_zone": player.time_zone,
        "zone_changes": list(changes.values("old_zone", "new_zone", "asked_at", "applies_at")),
    }


def _friends(player: Player) -> dict[str, list[str]]:
    groups = {
        "friends": friends.friends_of(player),
        "asked": friends.requests_from(player),
        "asked_by": friends.requests_to(player),
        "blocked": blocks.blocked_by(player),
    }
    return {name: [each.username for each in players] for name, players in groups.items()}


def _tokens(player: Player) -> list[object]:
    return list(player.tokens.values("name", "scopes", "created_at", "used_at"))


def _notices(player: Player) -> list[dict[str, object]]:
    notices = player.notices.select_related("actor").order_by("pk")
    return [{"text": str(each), "at": each.created_at, "read": each.read} for each in notices]


def _names_reported(player: Player) -> list[object]:
    return list(player.reports_made.order_by("pk").values("name", "reason", "created_at"))
