"""What follows from signing in, signing out and a change of password, wherever it is done."""

from typing import Any

from allauth.account import signals as allauth_signals
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts import guests, languages, recovery
from accounts.models import Player
from accounts.moderation import revoke_access
from accounts.sessions import GUEST_KEY


@receiver(user_logged_in)
def take_in_guest(request: HttpRequest, user: Player, **_: Any) -> None:
    if guest_id := request.session.pop(GUEST_KEY, None):
        guests.join(guest_id, user)


@receiver(user_logged_in)
def keep_browsers_language(request: HttpRequest, user: Player, **_: Any) -> None:
    """What was chosen before signing in holds, unless the account has a choice of its own."""
    if not user.language and (choice := languages.chosen(None, request.COOKIES)):
        languages.choose(user, choice)


@receiver([allauth_signals.user_logged_in, allauth_signals.email_removed])
def ensure_way_back(request: HttpRequest, user: Player, **_: Any) -> None:
    recovery.ensure_way_back(request, user)


@receiver(user_logged_out)
def revoke_session(request: HttpRequest, user: Player | None, **_: Any) -> None:
    if user and (session_key := request.session.session_key):
        # Django deletes it only after this signal, which would let a closed socket reconnect.
        request.session.delete()
        revoke_access(user.pk, session_key)


@receiver(post_save, sender=Player)
def revoke_on_new_password(instance: Player, created: bool, **_: Any) -> None:
    is_new, instance.has_unsaved_password = instance.has_unsaved_password, False
    if is_new and not created:
        instance.tokens.all().delete()  # Whoever knew the old password may have made some.
        revoke_access(instance.pk)
