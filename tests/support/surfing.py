"""A browser without JavaScript, over Django's test client: it reads links and fills in forms."""

from copy import deepcopy
from dataclasses import dataclass, field, replace
from html.parser import HTMLParser
from urllib.parse import urldefrag, urlencode, urljoin

from django.test import Client

from accounts.sessions import GUEST_KEY

SITE = "http://testserver"


@dataclass
class Button:
    """A button, with all that its form would send."""

    page: str
    method: str
    target: str
    fields: dict
    label: str = ""
    is_htmx: bool = False

    def filled(self, **typed):
        return replace(self, fields=self.fields | typed)


@dataclass
class _Form:
    attributes: dict
    fields: dict = field(default_factory=dict)


class Page(HTMLParser):
    """What a response offers. Whatever is hidden or disabled is not offered."""

    _VOID = {"br", "hr", "img", "input", "link", "meta", "source", "wbr"}

    def __init__(self, response):
        super().__init__()
        self.response = response
        self.url = response.wsgi_request.build_absolute_uri()
        self.links, self.fragments = [], []
        self._open, self._forms, self._buttons = [], {}, []
        self._form = self._select = None
        if response.get("Content-Type", "").startswith("text/html"):
            self.feed(response.text)

    def _address(self, link):
        return urldefrag(urljoin(self.url, link or "")).url

    def handle_starttag(self, tag, attributes):
        given = {name: value or "" for name, value in attributes}
        is_shut = {"hidden", "disabled"} & given.keys() or any(shut for _, shut in self._open)
        if tag not in self._VOID:
            self._open.append((tag, is_shut))
        if tag == "form":
            self._form = self._forms[given.get("id", len(self._forms))] = _Form(given)
        elif self._form:
            self._read_field(tag, given)
        if is_shut:
            return
        if tag == "a" and "href" in given:
            self.links.append(self._address(given["href"]))
        if "hx-get" in given:
            self.fragments.append(self._address(given["hx-get"]))
        if tag == "button":
            self._buttons.append((given, self._form, []))

    def _read_field(self, tag, given):
        fields, name = self._form.fields, given.get("name")
        if tag == "select":
            self._select = name
        elif tag == "option" and ("selected" in given or self._select not in fields):
            fields[self._select] = given.get("value", "")
        elif tag in ("input", "textarea") and name:
            if given.get("type") not in ("radio", "checkbox"):
                fields[name] = given.get("value", "")
            elif "checked" in given or ("required" in given and name not in fields):
                fields[name] = given.get("value", "on")

    def handle_data(self, text):
        if self._buttons and any(tag == "button" and not shut for tag, shut in self._open):
            self._buttons[-1][2].append(text)

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None
        while any(name == tag for name, _ in self._open) and self._open.pop()[0] != tag:
            pass

    @property
    def buttons(self):
        for given, around, words in self._buttons:
            if given.get("type", "submit") != "submit" and "hx-post" not in given:
                continue
            own = {given["name"]: given.get("value", "")} if "name" in given else {}
            label = " ".join("".join(words).split())
            form = self._forms.get(given.get("form"), around)
            if "hx-post" in given:
                yield Button(self.url, "post", self._address(given["hx-post"]), own, label, True)
            elif form and (method := form.attributes.get("method", "get")) != "dialog":
                target = self._address(given.get("formaction", form.attributes.get("action")))
                method = given.get("formmethod", method)
                yield Button(self.url, method, target, form.fields | own, label)

    def button(self, label=""):
        """The first that posts, and whose label holds these words."""
        return next(each for each in self.buttons if each.method == "post" and label in each.label)


class Surfer(Client):
    """Held to the CSRF checks, as a browser is."""

    def __init__(self, player=None):
        super().__init__(enforce_csrf_checks=True, headers={"Accept": "text/html,*/*"})
        if player and player.is_guest:
            session = self.session
            session[GUEST_KEY] = player.pk
            session.save()
        elif player:
            self.force_login(player)

    def twin(self):
        """The same browser at this moment, for a request whose answer it may never hear."""
        twin = Surfer()
        twin.cookies = deepcopy(self.cookies)
        return twin

    def open(self, url, **headers):
        return Page(self.get(url, follow=True, headers=headers))

    def press(self, button, follow=True, **headers):
        headers = {"Origin": SITE, "Referer": button.page} | headers
        if button.is_htmx:
            headers |= {"HX-Request": "true", "X-CSRFToken": self.cookies["csrftoken"].value}
        sent = urlencode(button.fields)
        if button.method == "get":
            return self.get(f"{button.target.partition('?')[0]}?{sent}", follow=follow)
        kind = "application/x-www-form-urlencoded"
        return self.post(button.target, sent, kind, follow=follow, headers=headers)
