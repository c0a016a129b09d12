from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters, sensitive_variables

from accounts.sessions import signed_in_player
from common import limits
from common.errors import NotFoundError
from common.links import site_url
from together.clubs.posts import choosing, sending, services
from together.clubs.posts.forms import WebhookForm
from together.clubs.posts.models import Webhook
from together.views import common

_USUAL_HOUR = 17


@sensitive_post_parameters("address")
@sensitive_variables()
@common.page_with_a_form
@never_cache
def posts(request: HttpRequest, key: str) -> HttpResponse:
    owner = signed_in_player(request)
    club = choosing.owned_club(owner, key)
    if not settings.WEBHOOK_SERVICES:
        raise NotFoundError(_("This site does not post to chat services."))
    webhook, back = choosing.webhook_of(club), redirect("together:club_posts", club.pk)
    match request.POST.get("action"):
        case "test":
            _test(request, webhook)
            return back
        case "stop":
            choosing.stop(club)
            messages.success(request, _("The club no longer posts its results."))
            return back
    form = WebhookForm(
        request.POST if request.method == "POST" else None,
        initial={
            "hour": webhook.hour if webhook else _USUAL_HOUR,
            "language": webhook.language if webhook else settings.SITE_LANGUAGE,
        },
        has_address=webhook is not None,
        time_zone=owner.time_zone,
    )
    if form.is_valid():
        choosing.choose(owner, club, site_url(request), **form.cleaned_data)
        messages.success(request, _("Saved. Send a test to see it in the channel."))
        return back
    service = webhook and services.service_at(webhook.address)
    context = {"club": club, "form": form, "webhook": webhook, "service": service}
    return render(request, "together/club_posts.html", context)


def _test(request: HttpRequest, webhook: Webhook | None) -> None:
    if webhook is None:  # Posts were stopped in another tab.
        messages.error(request, _("Give the webhook’s address."))
        return
    limits.spend(request, "test_post")
    if failure := sending.send_test(webhook):
        messages.error(request, failure.label)
    else:
        messages.success(request, _("The test was sent. Look for it in the channel."))
