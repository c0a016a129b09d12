"""Names that look as if they spoke for the site."""

import re

from accounts.names import name_shape
from common import identity

# Reserved as any word of a name.
_TITLES = ("admin", "administrator", "moderator", "official", "sysop", "webmaster")
# Reserved only alone or with each other, which leaves Joe Root his name.
_ROLES = ("mod", "operator", "organiser", "organizer", "postmaster", "pro", "root", "staff")
_DESKS = ("helpdesk", "security", "site", "support", "system", "team", "the")


def is_reserved(name: str) -> bool:
    """Whatever its case, accents, look-alike letters, punctuation and closing number."""
    titles = set(map(_letters, _TITLES))
    words = titles | set(map(_letters, (*_ROLES, *_DESKS, identity.current().name)))
    return any(
        re.fullmatch(f"({'|'.join(words)})+", _letters(spelling))
        or titles.intersection(map(_letters, re.split(r"[\W_]", spelling)))
        for spelling in (name, name.rstrip("0123456789"))
    )


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, name_shape(text)))
