"""The environment variables that an operator may set, each checked as it is read."""

import os
import re
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from common.errors import StartupError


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


def language(name: str, *codes: str) -> str:
    """As people write one: `de`, `en`, `pt_BR` or `de_DE.UTF-8`. The first is the default."""
    value = text(name, codes[0])
    wanted = value.partition(".")[0].lower().replace("_", "-")
    near = (code for code in codes if code.split("-")[0] == wanted.split("-")[0])
    if found := wanted if wanted in codes else next(near, None):
        return found
    raise StartupError(f"{name} must be one of {', '.join(codes)}, not {value!r}.")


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
        raise StartupError(
            f"{name} is not a valid URL: check its host and port, and write any /, ? or # in its "
            "password as %2F, %3F or %23."
        ) from None
    if value and (parts.scheme not in schemes or "://" not in value):
        raise StartupError(f"{name} must begin with {' or '.join(f'{s}://' for s in schemes)}.")
    return value


def redis_url(name: str) -> str:
    """In the one spelling that redis-py, Celery and Django's cache all read alike."""
    if not (value := url(name, "redis", "rediss")):
        return ""
    parts = urlsplit(value)
    options = dict(parse_qsl(parts.query))
    database = options.pop("db", parts.path.strip("/") or "0")
    if not database.isdecimal():
        raise StartupError(f"{name} must name its database by number, as in redis://host/2.")
    if any(option != "protocol" and not option.startswith("ssl_") for option in options):
        raise StartupError(f"{name} takes only the options db, protocol and ssl_*: remove others.")
    credentials, at, server = parts.netloc.rpartition("@")
    if "," in server or ";" in server:
        raise StartupError(f"{name} must name one server, not a cluster or a list.")
    # Celery and Django would take a comma or semicolon in a password to part two servers.
    escaped = ":".join(quote(unquote(part), safe="") for part in credentials.split(":", 1))
    query = f"?{urlencode(options)}" if options else ""
    return f"{parts.scheme}://{escaped}{at}{server}/{database}{query}"


def site_url(name: str) -> str:
    """As a browser writes it in the Origin header."""
    if not (value := url(name, "https", "http")):
        return ""
    parts = urlsplit(value)
    if not parts.hostname or parts.path.strip("/") or parts.query or parts.username:
        raise StartupError(f"{name} must be an address alone, such as https://cards.example.org.")
    default_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.lower().removesuffix(default_port)}"


def origins(name: str, *default: str) -> list[str]:
    """A list with commas, in which `*.` stands for any subdomain. `none` is the empty list."""
    listed = text(name, ",".join(default)).lower().replace(",", " ").split()
    if listed == ["none"]:
        return []
    for origin in listed:
        if not re.fullmatch(r"https?://(\*\.)?[a-z0-9][a-z0-9.-]*(:\d+)?", origin):
            raise StartupError(
                f"{name} must list addresses such as https://*.example.org, not {origin!r}."
            )
    return listed
