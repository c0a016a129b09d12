"""What the site calls itself and says of itself, which is for its organiser to choose.

Each process keeps a copy, and asks every few seconds whether it is still the latest. So a page
view costs no query, and an edit reaches every process with nothing to announce it.
"""

import re
import time
from contextlib import suppress
from dataclasses import dataclass, field

from django.conf import settings
from django.db import Error as DatabaseError
from django.utils.module_loading import import_string

_SECONDS_TRUSTED = 5


@dataclass(frozen=True)
class Identity:
    revision: str = ""  # Changes with every edit.
    chosen_name: str = ""
    contact: str = ""
    privacy: str = ""
    announcement: str = ""
    logo: bytes = field(default=b"", repr=False, compare=False)  # An opaque PNG.

    @property
    def name(self) -> str:
        return self.chosen_name or settings.SITE_NAME

    @property
    def email(self) -> str:
        """The address in the contact, if it has one."""
        found = re.search(r"[\w.+'-]+@[\w-]+(\.[\w-]+)+", self.contact)
        return found[0] if found and found[0].isascii() else ""


_copy, _trusted_until = Identity(), 0.0


def current() -> Identity:
    return refresh() if time.monotonic() >= _trusted_until else _copy


def refresh() -> Identity:
    global _copy, _trusted_until
    if _trusted_until:  # Other threads use the old copy meanwhile, if there is one.
        _trusted_until = time.monotonic() + _SECONDS_TRUSTED
    with suppress(DatabaseError):  # The page that says so needs a name too.
        _copy = import_string(settings.LATEST_IDENTITY)(_copy)
    _trusted_until = time.monotonic() + _SECONDS_TRUSTED
    return _copy
