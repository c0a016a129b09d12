from django import template

from accounts import notices
from accounts.models import Player

register = template.Library()


@register.simple_tag
def unread_notices(user: object) -> int:
    return notices.unread_count(user) if isinstance(user, Player) else 0
