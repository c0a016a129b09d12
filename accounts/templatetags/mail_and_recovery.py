from datetime import timedelta
from typing import Any

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from accounts import outbox, recovery
from accounts.models import Player

register = template.Library()

# After that it is a tap away, so that it does not end up in a screenshot.
_CODE_IN_VIEW_FOR = timedelta(minutes=2)

register.simple_tag(outbox.has_mail_server)


@register.simple_tag
def lost_password_url() -> str:
    """Empty on a site without passwords, where one is asked only of a member yet to link."""
    if not settings.PASSWORDS:
        return ""
    return reverse("account_reset_password" if outbox.has_mail_server() else "accounts:recover")


@register.inclusion_tag("accounts/recovery_note.html", takes_context=True)
def recovery_note(context: template.Context, with_code: bool = False) -> dict[str, Any]:
    """Stands until the code is saved, as a message shown once can be missed."""
    player = context.get("user")
    if not isinstance(player, Player):
        return {}
    code = recovery.unsaved_code(context["request"], player)
    just_in = player.last_login and timezone.now() - player.last_login < _CODE_IN_VIEW_FOR
    return {"due": code or recovery.needs_code(player), "code": with_code and just_in and code}
