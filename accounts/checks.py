from typing import Any

from django.conf import settings
from django.core import checks


@checks.register(checks.Tags.security)
def mail_needs_an_address(**_: Any) -> list[checks.CheckMessage]:
    if settings.SITE_URL or "smtp" not in settings.EMAIL_BACKEND:
        return []
    message = "Links in emails will use whatever host name the request gave."
    hint = "Set PATIENCE_URL to the site's address whenever EMAIL_URL names a mail server."
    return [checks.Warning(message, hint=hint, id="accounts.W001")]
