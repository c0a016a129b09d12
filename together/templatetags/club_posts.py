from django import template
from django.conf import settings

from together.clubs.posts import choosing, services
from together.models import Club

register = template.Library()


@register.simple_tag
def club_posts(club: Club) -> dict[str, object]:
    webhook = choosing.webhook_of(club)
    service = services.service_at(webhook.address) if webhook else None
    return {
        "offered": bool(settings.WEBHOOK_SERVICES),
        "service": service and service.name,
        "failing": webhook and webhook.is_failing,
    }
