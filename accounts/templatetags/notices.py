from django import template
from django.utils.html import format_html

from accounts import notices
from accounts.models import Notice, Player

register = template.Library()


@register.simple_tag
def unread_notices(user: object) -> int:
    return notices.unread_count(user) if isinstance(user, Player) else 0


@register.filter
def sentence(notice: Notice) -> str:
    name = format_html("<strong>{}</strong>", notice.actor) if notice.actor else ""
    return notice.sentence(name, html=True)
