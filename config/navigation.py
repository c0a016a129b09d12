"""The site's sections."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise


class Link(NamedTuple):
    label: StrOrPromise
    icon: str
    path: str
    also: tuple[str, ...] = ()  # Other beginnings of paths that belong to this section.

    def holds(self, path: str) -> bool:
        return path == "/" if self.path == "/" else path.startswith((self.path, *self.also))


# A phone's tab bar has room for these four, and the button that opens the menu.
TABS = (
    Link(_("Today"), "sun", "/"),
    Link(pgettext_lazy("tab", "Play"), "cards", "/new/", also=("/deal/",)),
    # Translators: Leaderboards. These four tabs have room for about ten letters each.
    Link(_("Boards"), "trophy", "/boards/", also=("/players/",)),
    Link(_("Friends"), "friends", "/friends/", also=("/invite/",)),
)
MENU = (
    Link(_("Play together"), "bolt", "/together/", also=("/challenges/", "/races/", "/clubs/")),
    Link(_("Archive"), "calendar", "/archive/"),
    Link(_("Puzzles"), "target", "/puzzles/"),
    Link(_("Statistics"), "chart", "/statistics/"),
    Link(_("How to play"), "help", "/help/"),
    Link(_("Settings"), "settings", "/settings/"),
)


def section_of(path: str) -> Link | None:
    return next((link for link in (*TABS, *MENU) if link.holds(path)), None)
