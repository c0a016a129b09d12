"""A stand-in for Slack, Discord and Teams on loopback, which refuses a body as each documents."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

SECRET = "s3cretT0ken"
SILENCE = "silence"
PATHS = {
    "Slack": f"/services/T000/B000/{SECRET}",
    "Discord": f"/api/webhooks/1234/{SECRET}?thread_id=5",
    "Teams": "/powerautomate/automations/direct/workflows/0a1b/triggers/manual/paths/invoke"
    f"?api-version=1&sp=%2Ftriggers%2Fmanual%2Frun&sv=1.0&sig={SECRET}",
}


def _length(text):
    """In UTF-16 units, the strictest way to count characters."""
    return len(text.encode("utf-16-le")) // 2


def _slack(request, body):
    """docs.slack.dev: Block Kit's reference, and "Formatting message text"."""
    assert request.path == PATHS["Slack"]
    assert 1 <= _length(body["text"]) <= 4000
    assert len(body["blocks"]) <= 50
    assert not body.get("link_names")
    shown, marked_up = [], [body["text"]]
    for block in body["blocks"]:
        text = block["text"]
        assert 1 <= _length(text["text"]) <= {"header": 150, "section": 3000}[block["type"]]
        if text["type"] == "mrkdwn":
            assert block["type"] == "section"
            assert text.keys() == {"type", "text", "verbatim"}
            assert text["verbatim"], "a bare @here would be parsed"
            marked_up.append(text["text"])
        else:
            assert text["type"] == "plain_text"
            assert text.keys() <= {"type", "text", "emoji"}
        shown.append(text["text"])
    for text in marked_up:
        assert not re.search(r"<(?!https?://)|&(?!amp;|lt;|gt;)", text), "a control character"
    return 200, shown


def _discord(request, body):
    """discord.com/developers/docs: "Execute Webhook", "Embed Limits" and "Allowed Mentions"."""
    assert parse_qs(urlsplit(request.path).query) == {"thread_id": ["5"], "wait": ["true"]}
    assert request.headers["User-Agent"]
    assert body["allowed_mentions"] == {"parse": []}
    assert 1 <= _length(body["content"]) <= 2000
    assert len(body["embeds"]) <= 10
    embedded = []
    for embed in body["embeds"]:
        assert 1 <= _length(embed["title"]) <= 256
        assert 1 <= _length(embed["description"]) <= 4096
        embedded += [embed["title"], embed["description"]]
    assert sum(map(_length, embedded)) <= 6000
    title, link = body["content"].split("\n")
    for text in (title.removeprefix("**").removesuffix("**"), *embedded):
        assert not re.search(r"[*_~`|\[<]|^\d+\. ", re.sub(r"\\.", "x", text), re.M), "Markdown"
    return 200, [re.sub(r"\\(.)", r"\1", text) for text in (title, *embedded, link)]


def _teams(request, body):
    """learn.microsoft.com: "When a Teams webhook request is received"; Adaptive Cards 1.2."""
    assert request.path == PATHS["Teams"]
    assert int(request.headers["Content-Length"]) <= 28_000
    [attachment] = body["attachments"]
    assert (body["type"], attachment["contentUrl"]) == ("message", None)
    assert attachment["contentType"] == "application/vnd.microsoft.card.adaptive"
    card = attachment["content"]
    assert (card["type"], card["version"]) == ("AdaptiveCard", "1.2")
    assert "msteams" not in card, "mentions are listed there"
    assert {block["type"] for block in card["body"]} == {"RichTextBlock"}, "Markdown"
    runs = [run for block in card["body"] for run in block["inlines"]]
    assert {run["type"] for run in runs} == {"TextRun"}
    [action] = card["actions"]
    assert action["type"] == "Action.OpenUrl"
    return 202, [*(run["text"] for run in runs), action["title"], action["url"]]


class Chat(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.answers = []  # Given first, each a status and its headers.
        self.requests = 0
        self.channel = []  # Each post's text, as a reader would see it.
        self.faults = []
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def address(self, service="Slack"):
        return self.url + PATHS[service]

    def server_close(self):
        self.closing.set()
        self.shutdown()
        super().server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests += 1
        status, headers = self.server.answers.pop(0) if self.server.answers else (None, {})
        if status == SILENCE:
            self.server.closing.wait()
            return
        self.send_response_only(status or self._take(body))
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def _take(self, body):
        check = {"services": _slack, "api": _discord}.get(self.path.split("/")[1], _teams)
        try:
            assert self.headers.get_content_type() == "application/json"
            status, shown = check(self, json.loads(body))
        except (AssertionError, KeyError, ValueError) as fault:
            self.server.faults.append((fault, body))
            return 400
        self.server.channel.append("\n".join(shown))
        return status
