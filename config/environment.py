"""The environment variables that an operator may set, each checked as it is read."""

import os
from urllib.parse import quote, urlsplit

from config.errors import StartupError


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def count(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal():
        raise StartupError(f"{name} must be a whole number, not {value!r}.")
    return int(value)


def choice(name: str, *options: str) -> str:
    """One of the options, in any letter case. The first is the default."""
    value = text(name, options[0])
    for option in options:
        if value.casefold() == option.casefold():
            return option
    raise StartupError(f"{name} must be one of {', '.join(options)}, not {value!r}.")


def url(name: str, *schemes: str) -> str:
    """The value is never repeated in an error, as it may hold a password."""
    return _checked(name, text(name), schemes)


def mail_url(name: str) -> str:
    """A provider chooses the password, so any character may stand in it as it is."""
    scheme, slashes, rest = text(name).partition("://")
    credentials, at, server = rest.rpartition("@")
    escaped = scheme + slashes + quote(credentials, safe=":%") + at + server
    value = _checked(name, escaped, ("smtp", "smtp+tls", "smtp+ssl"))
    if value and not urlsplit(value).hostname:
        raise StartupError(f"{name} must name a host, as in smtp+tls://user:password@host:587.")
    return value


def _checked(name: str, value: str, schemes: tuple[str, ...]) -> str:
    try:
        parts = urlsplit(value)
        parts.port  # noqa: B018 - reading it checks it
    except ValueError:
        raise StartupError(f"{name} is not a valid URL: check its host and port.") from None
    if value and (parts.scheme not in schemes or "://" not in value):
        raise StartupError(f"{name} must begin with {' or '.join(f'{s}://' for s in schemes)}.")
    return value


def site_url(name: str) -> str:
    """As a browser writes it in the Origin header."""
    if not (value := url(name, "https", "http")):
        return ""
    parts = urlsplit(value)
    if not parts.hostname or parts.path.strip("/") or parts.query or parts.username:
        raise StartupError(f"{name} must be an address alone, such as https://cards.example.org.")
    default_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.lower().removesuffix(default_port)}"
