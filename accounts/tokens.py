"""Personal tokens, by which a program speaks for a player without their password."""

import hashlib
import secrets
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta

from django.db import OperationalError, transaction
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from accounts.models import Player, Scope, Token
from accounts.moderation import revoke_access
from common.errors import (
    ForbiddenError,
    InvalidError,
    LimitError,
    NotFoundError,
    SignInRequiredError,
)

MOST_TOKENS = 20
_PREFIX = "pct_"  # So that people and scanners know a leaked one for what it is.
_USE_NOTED_EVERY = timedelta(hours=1)


def _digest(secret: str) -> str:
    """A secret has 160 random bits, so it needs neither salt nor a slow hash."""
    return hashlib.sha256(secret.encode()).hexdigest()


@transaction.atomic
def make(player: Player, name: str, scopes: Collection[str]) -> Token:
    """It opens nothing until `reveal` gives it a secret."""
    name = " ".join(name.split())
    if not name or any(unicodedata.category(each) in ("Cc", "Cs") for each in name):
        raise InvalidError(gettext("Give the token a name that you will know it by."))
    if not scopes:
        raise InvalidError(gettext("Choose at least one thing that the token may do."))
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    if player.tokens.count() >= MOST_TOKENS:
        raise LimitError(gettext("You have as many tokens as are allowed. Revoke one first."))
    return player.tokens.create(name=name, scopes=[each.value for each in Scope if each in scopes])


def reveal(token: Token) -> str | None:
    """Its secret, to the first who asks. It is drawn only now, so nothing ever has to store it."""
    secret = _PREFIX + secrets.token_hex(20)
    is_first = Token.objects.filter(pk=token.pk, digest=None).update(digest=_digest(secret))
    return secret if is_first else None


def own_token(player: Player, token_id: int) -> Token:
    if token := player.tokens.filter(pk=token_id).first():
        return token
    raise NotFoundError(gettext("You have no such token."))


@transaction.atomic
def revoke(token: Token) -> None:
    revoke_access(token.player_id, token.session_key)
    token.delete()


def secret_in(authorization: str) -> str | None:
    """None for any other scheme, such as the one by which a proxy guards the site."""
    scheme, _, secret = authorization.strip().partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def find(secret: str) -> Token:
    working = Token.objects.filter(player__is_active=True).select_related("player")
    token = working.filter(digest=_digest(secret)).first()
    if token is None:
        raise SignInRequiredError(gettext_lazy("That token is mistyped, or no longer works."))
    now = timezone.now()
    if token.used_at is None or now - token.used_at > _USE_NOTED_EVERY:
        with suppress(OperationalError):  # A read need not fail because writers are busy.
            Token.objects.filter(pk=token.pk).update(used_at=now)
    return token


def check_scope(token: Token, needed: Scope | None) -> None:
    """Whatever names no scope is shut to every token."""
    if needed is None:
        raise ForbiddenError(gettext("No token can do that. Sign in instead."))
    if needed not in token.scopes:
        raise ForbiddenError(
            gettext("That needs a token with the scope “%(scope)s”.") % {"scope": needed.value}
        )
