"""The site's sections."""

from typing import NamedTuple


class Link(NamedTuple):
    label: str
    icon: str
    path: str
    also: tuple[str, ...] = ()  # Other beginnings of paths that belong to this section.

    def holds(self, path: str) -> bool:
        return path == "/" if self.path == "/" else path.startswith((self.path, *self.also))


# A phone's tab bar has room for these four, and the button that opens the menu.
TABS = (
    Link("Today", "sun", "/"),
    Link("Play", "cards", "/new/", also=("/deal/",)),
    Link("Boards", "trophy", "/boards/", also=("/players/",)),
    Link("Friends", "friends", "/friends/", also=("/invite/",)),
)
MENU = (
    Link("Play together", "bolt", "/together/", also=("/challenges/", "/races/", "/clubs/")),
    Link("Archive", "calendar", "/archive/"),
    Link("Puzzles", "target", "/puzzles/"),
    Link("Statistics", "chart", "/statistics/"),
    Link("How to play", "help", "/help/"),
    Link("Settings", "settings", "/settings/"),
)


def section_of(path: str) -> Link | None:
    return next((link for link in (*TABS, *MENU) if link.holds(path)), None)
