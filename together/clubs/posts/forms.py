import re
from datetime import time
from typing import Any

from django import forms
from django.conf import settings
from django.utils.formats import time_format
from django.utils.translation import gettext, gettext_lazy

from together.clubs.posts import services


class _SecretInput(forms.TextInput):
    """Never sent back to the browser. A password field would be filled by a password manager."""

    def format_value(self, value: object) -> None:
        return None


def _hours() -> list[tuple[int, str]]:
    return [(hour, time_format(time(hour))) for hour in range(24)]


def _languages() -> list[tuple[str, str]]:
    return [(code, str(name)) for code, name in settings.LANGUAGES]


def _as_meant(pasted: str) -> str:
    """Without what copying adds, and without the usual port, which Teams spells out."""
    address = "".join(pasted.split()).replace("&amp;", "&").strip("<>\"'").partition("#")[0]
    address = re.sub(r"^[^/]*//[^/]*", lambda origin: origin[0].lower(), address)
    return re.sub(r"^(https://[^/:]*):443/", r"\1/", address)


class WebhookForm(forms.Form):
    address = forms.CharField(
        label=gettext_lazy("The webhook’s address"),
        max_length=2000,
        widget=_SecretInput({"autocomplete": "off", "inputmode": "url", "spellcheck": "false"}),
    )
    hour = forms.TypedChoiceField(label=gettext_lazy("Post at"), choices=_hours, coerce=int)
    language = forms.ChoiceField(
        label=gettext_lazy("Language of the posts"),
        choices=_languages,
        widget=forms.Select({"translate": "no"}),  # Each is under its own name.
    )

    def __init__(self, *args: Any, has_address: bool, time_zone: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        address = self.fields["address"]
        address.required = not has_address
        address.help_text = (
            gettext("Leave it empty to keep the present one.")
            if has_address
            else gettext("It is kept secret, and will not be shown again.")
        )
        self.fields["hour"].help_text = gettext(
            "In your time zone, %(zone)s. A post before noon gives the previous day’s results."
        ) % {"zone": time_zone}

    def clean_address(self) -> str:
        if not self.cleaned_data["address"]:
            return ""
        address = _as_meant(self.cleaned_data["address"])
        if not services.is_listed(address):
            hosts = ", ".join(settings.WEBHOOK_SERVICES)
            raise forms.ValidationError(
                gettext("This site posts only to addresses at %(hosts)s.") % {"hosts": hosts}
            )
        if not services.service_at(address):
            raise forms.ValidationError(
                gettext("That is not an incoming webhook’s address. Copy the whole of it again.")
            )
        return address
