"""The browsers on which a player has asked for push reminders."""

from base64 import urlsafe_b64decode

from cryptography.hazmat.primitives.asymmetric import ec
from django import forms
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext, gettext_lazy

from accounts.models import Player
from leaderboards.models import Device
from leaderboards.push import services
from leaderboards.push.topics import Topic

_NO_SUBSCRIPTION = gettext_lazy("Your browser gave no usable subscription. Please try again.")
_FAULTS = dict.fromkeys(("required", "invalid", "max_length"), _NO_SUBSCRIPTION)


class SubscriptionForm(forms.Form):
    """What `PushSubscription.toJSON()` gives, and the topics that are wanted."""

    endpoint = forms.CharField(max_length=2000, error_messages=_FAULTS)
    p256dh = forms.RegexField(r"\A[A-Za-z0-9_-]{87}=?\Z", error_messages=_FAULTS)
    auth = forms.RegexField(r"\A[A-Za-z0-9_-]{22}(==)?\Z", error_messages=_FAULTS)
    topics = forms.MultipleChoiceField(choices=Topic.choices)

    def clean_endpoint(self) -> str:
        endpoint: str = self.cleaned_data["endpoint"]
        if not services.is_known(endpoint):
            raise forms.ValidationError(
                gettext("This site does not send to your browser’s push service.")
            )
        return endpoint

    def clean_p256dh(self) -> str:
        key: str = self.cleaned_data["p256dh"]
        try:
            point = urlsafe_b64decode(f"{key}=")
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        except ValueError:
            raise forms.ValidationError(_NO_SUBSCRIPTION) from None
        return key


@transaction.atomic
def subscribe(player: Player, session_key: str, site_url: str, form: SubscriptionForm) -> None:
    """In place of whatever this browser had, for this player or for one before."""
    endpoint = form.cleaned_data["endpoint"]
    Device.objects.filter(Q(endpoint=endpoint) ^ Q(session=session_key)).delete()
    own = {"player": player, "site_url": site_url}
    Device.objects.update_or_create(session_id=session_key, defaults=own | form.cleaned_data)


def topics_wanted(player: Player) -> set[str]:
    return {topic for topics in player.devices.values_list("topics", flat=True) for topic in topics}
