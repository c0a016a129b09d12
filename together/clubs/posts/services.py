"""Slack, Discord and Teams: how each one's address is known, and the body that it takes."""

import html
import json
import re
from collections.abc import Callable
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.conf import settings

from common import outbound

SECONDS_OF_PATIENCE = 10.0
_HEADERS = {"Content-Type": "application/json; charset=utf-8", "User-Agent": "PatienceClub"}
# Every mention in the three is spelt with one of these signs, so look-alikes stand in for them.
_NO_MENTIONS = str.maketrans("@<>", "\uff20\u2039\u203a")


class Section(NamedTuple):
    heading: str
    lines: list[str]


class Post(NamedTuple):
    """Plain text throughout. Its few short lines are within every service's limits."""

    title: str
    sections: list[Section]
    link_text: str
    link: str


def _inert(text: str) -> str:
    return text.translate(_NO_MENTIONS)


def _for_slack(post: Post) -> dict[str, Any]:
    def plain(text: str) -> dict[str, Any]:
        return {"type": "plain_text", "text": _inert(text), "emoji": False}

    def escaped(text: str) -> str:
        return html.escape(_inert(text), quote=False)

    def marked_up(text: str) -> dict[str, Any]:
        return {"type": "section", "text": {"type": "mrkdwn", "text": text, "verbatim": True}}

    blocks = [{"type": "header", "text": plain(post.title)}]
    for heading, lines in post.sections:  # Only lines hold names: markup has no escape for `_`.
        blocks.append(marked_up(f"*{escaped(heading)}*"))
        blocks.append({"type": "section", "text": plain("\n".join(lines))})
    blocks.append(marked_up(f"<{post.link}|{escaped(post.link_text)}>"))
    return {"text": escaped(post.title), "mrkdwn": False, "unfurl_links": False, "blocks": blocks}


def _for_discord(post: Post) -> dict[str, Any]:
    def escaped(text: str) -> str:
        return re.sub(r"[\\*_~`|#\[\]().:-]", r"\\\g<0>", _inert(text))

    return {
        "content": f"**{escaped(post.title)}**\n[{escaped(post.link_text)}](<{post.link}>)",
        "embeds": [
            {"title": escaped(heading), "description": escaped("\n".join(lines))}
            for heading, lines in post.sections
        ],
        "allowed_mentions": {"parse": []},
    }


def _for_teams(post: Post) -> dict[str, Any]:
    def block(text: str, spacing: str, **style: str) -> dict[str, Any]:
        run = {"type": "TextRun", "text": _inert(text), **style}  # A TextBlock would read Markdown.
        return {"type": "RichTextBlock", "spacing": spacing, "inlines": [run]}

    body = [block(post.title, "none", size="large", weight="bolder")]
    for heading, lines in post.sections:
        body.append(block(heading, "medium", weight="bolder"))
        body.extend(block(line, "none") for line in lines)
    card = {
        "$schema": "http://adaptivecards.io/schemas/adaptive-card.json",
        "type": "AdaptiveCard",
        "version": "1.2",
        "body": body,
        "actions": [{"type": "Action.OpenUrl", "title": post.link_text, "url": post.link}],
    }
    kind = "application/vnd.microsoft.card.adaptive"
    return {
        "type": "message",
        "attachments": [{"contentType": kind, "contentUrl": None, "content": card}],
    }


class Service(NamedTuple):
    name: str
    path: str  # A pattern. The hosts are the operator's to choose, so they tell us nothing.
    body: Callable[[Post], dict[str, Any]]
    query: dict[str, str] = {}


_SERVICES = [
    Service("Slack", r"/services/\w+/\w+/\w+", _for_slack),
    # Without `wait`, Discord reports no error for a message that it fails to save.
    Service("Discord", r"/api(/v\d+)?/webhooks/\d+/[\w-]+", _for_discord, {"wait": "true"}),
    Service("Teams", r"(/[\w-]+)*/workflows/[\w-]+/triggers/[\w-]+/paths/invoke", _for_teams),
]


def service_at(address: str) -> Service | None:
    path = urlsplit(address).path.removesuffix("/")
    return next((each for each in _SERVICES if re.fullmatch(each.path, path)), None)


def is_listed(address: str) -> bool:
    return outbound.is_listed(address, settings.WEBHOOK_SERVICES)


def send(address: str, post: Post) -> outbound.Answer:
    service = service_at(address)
    assert service
    if service.query:
        bare, _, query = address.partition("?")
        address = f"{bare}?{urlencode(dict(parse_qsl(query)) | service.query)}"
    body = json.dumps(service.body(post), ensure_ascii=False).encode()
    return outbound.post(
        address, body, _HEADERS, origins=settings.WEBHOOK_SERVICES, seconds=SECONDS_OF_PATIENCE
    )
