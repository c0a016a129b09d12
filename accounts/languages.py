"""Which language someone is spoken to in: their choice, else their browser's, else the site's."""

import re
from collections.abc import Mapping
from contextlib import AbstractContextManager, suppress

from django.conf import settings
from django.utils import translation

from accounts.models import Player

_ASKED = re.compile(r"([a-z]+(?:-[a-z0-9]+)*)\s*(?:;\s*q=([01](?:\.\d*)?))?")


def is_offered(language: str) -> bool:
    return language in dict(settings.LANGUAGES)


def chosen(player: Player | None, cookies: Mapping[str, str]) -> str:
    """An account keeps its choice, and a guest's browser does. Empty if there is none."""
    in_browser = cookies.get(settings.LANGUAGE_COOKIE_NAME, "")
    choice = player.language if player and not player.is_guest else in_browser
    return choice if is_offered(choice) else ""


def of_browser(accept_language: str) -> str:
    """Django's own reading of the header cannot tell a wish for English from no match at all."""
    asked = _ASKED.findall(accept_language[:500].lower())
    for code, weight in sorted(asked, key=lambda each: -float(each[1] or 1)):
        if float(weight or 1):
            with suppress(LookupError):
                return translation.get_supported_language_variant(code)
    return str(settings.SITE_LANGUAGE)


def of_visit(player: Player | None, cookies: Mapping[str, str], accept_language: str) -> str:
    return chosen(player, cookies) or of_browser(accept_language)


def of_recipient(player: Player) -> str:
    """For mail and push, which no request of the player's own brings about."""
    known = filter(is_offered, (player.language, player.browsed_language))
    return next(known, settings.SITE_LANGUAGE)


def writing_to(player: Player) -> AbstractContextManager[None]:
    return translation.override(of_recipient(player))


def choose(account: Player, language: str) -> None:
    account.language = language
    Player.objects.filter(pk=account.pk).update(language=language)


def note_browsing(account: Player, language: str) -> None:
    if account.browsed_language != language:
        account.browsed_language = language
        Player.objects.filter(pk=account.pk).update(browsed_language=language)
