import threading
from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.mixins import LoginRequiredMixin
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.views.generic import FormView

from accounts.models import Player
from accounts.sessions import signed_in_player
from common.errors import ForbiddenError, RefusedError


def queued(
    view: Callable[..., HttpResponseBase], at_once: int = 3
) -> Callable[..., HttpResponseBase]:
    """Posts to the view wait their turn, before they touch the database.

    A crowd let in together starves some of its own, and players' moves, of SQLite's write lock.
    """
    turns = threading.BoundedSemaphore(at_once)

    @wraps(view)
    def in_turn(request: HttpRequest) -> HttpResponseBase:
        with turns if request.method == "POST" else nullcontext():
            return view(request)

    return in_turn


def needs_passwords(
    view: Callable[..., HttpResponseBase], *, only_to_post: bool = False
) -> Callable[..., HttpResponseBase]:
    @wraps(view)
    def if_they_are_on(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if settings.PASSWORDS or (only_to_post and request.method in ("GET", "HEAD")):
            return view(request, **arguments)
        raise ForbiddenError(gettext("This site does not use passwords."))

    return if_they_are_on


class RefusableFormView(FormView[Any]):
    """A refusal by the rules is shown on the form, with what was typed."""

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        form = self.get_form()
        if not form.is_valid():
            return self.form_invalid(form)
        try:
            return self.form_valid(form)
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
            response = self.form_invalid(form)
            response.status_code = refusal.status
            for name, value in refusal.headers.items():
                response[name] = value
            return response


class AccountFormView(LoginRequiredMixin, RefusableFormView):
    """One change to the signed-in player's account."""

    @property
    def player(self) -> Player:
        return signed_in_player(self.request)

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "user": self.player}

    def done(self, message: str, to: str = "accounts:account") -> HttpResponse:
        messages.success(self.request, message)
        return redirect(to)
