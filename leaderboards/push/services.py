"""The browsers' push services: which may be posted to, and the posting."""

from email.utils import parseaddr
from urllib.parse import urlsplit

from django.conf import settings

from common import outbound
from leaderboards.models import Device, PushKeys

SECONDS_OF_PATIENCE = 3.0


def is_known(endpoint: str) -> bool:
    return outbound.is_listed(endpoint, settings.PUSH_SERVICES)


def keys() -> PushKeys:
    """Made when the site first starts. If several processes try, one pair is kept."""
    if made := PushKeys.objects.first():
        return made
    from webpush.vapid import VAPID  # Only where it is used, as it is slow to load.

    private, public, for_browsers = VAPID.generate_keys()
    pair = {"private": private.decode(), "public": public.decode(), "for_browsers": for_browsers}
    return PushKeys.objects.get_or_create(pk=1, defaults=pair)[0]


def post(device: Device, message: dict[str, str], seconds_to_live: int) -> outbound.Answer:
    body, headers = _sealed(device, message, seconds_to_live)
    return outbound.post(
        device.endpoint, body, headers, origins=settings.PUSH_SERVICES, seconds=SECONDS_OF_PATIENCE
    )


def _sealed(device: Device, message: dict[str, str], ttl: int) -> tuple[bytes, dict[str, str]]:
    from webpush import WebPush
    from webpush.types import WebPushSubscription

    pair = keys()
    sender = WebPush(pair.private.encode(), pair.public.encode(), _contact(device), ttl)
    subscription = WebPushSubscription.model_validate(
        {"endpoint": device.endpoint, "keys": {"p256dh": device.p256dh, "auth": device.auth}}
    )
    sealed = sender.get(message, subscription)
    return sealed.encrypted, {name: str(value) for name, value in sealed.headers.items()}


def _contact(device: Device) -> str:
    """Apple refuses a signature whose contact is at localhost, as the default sender is."""
    sender = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    if not sender.endswith("@localhost"):
        return sender
    return f"postmaster@{urlsplit(settings.SITE_URL or device.site_url).hostname}"
