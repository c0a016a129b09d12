import re
from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.fields import SetPasswordField
from django import forms

from accounts import names, renaming, zones
from accounts.models import Player

_NAME_INPUT = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}
_NAME_HELP = "Shown on the boards. Letters, digits, dots, hyphens and underscores."
_PASSWORD_HELP = "Eight characters or more, and not a common one."
_PLACE = re.compile(r"(Africa|America|Antarctica|Asia|Atlantic|Australia|Europe|Indian|Pacific)/")


def _name_field(label: str, help_text: str = "") -> forms.CharField:
    widget = forms.TextInput(_NAME_INPUT)
    return forms.CharField(
        label=label, help_text=help_text, max_length=names.LONGEST, widget=widget
    )


class SignUpForm(allauth_forms.SignupForm):  # type: ignore[misc]
    time_zone = forms.CharField(
        required=False, widget=forms.HiddenInput({"data-device-zone": True})
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = _name_field("Name", _NAME_HELP)
        self.fields["password1"].help_text = _PASSWORD_HELP
        self.fields[
            "email"
        ].help_text = "For resetting your password. Without one, you get a recovery code."


class SignInForm(allauth_forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = forms.CharField(
            label="Name or email", max_length=254, widget=forms.TextInput(_NAME_INPUT)
        )


class RecoverForm(allauth_forms.PasswordVerificationMixin, forms.Form):  # type: ignore[misc]
    username = _name_field("Name")
    code = forms.CharField(
        label="Recovery code",
        max_length=64,
        widget=forms.TextInput({**_NAME_INPUT, "autocomplete": "off"}),
    )
    password1 = SetPasswordField(label="New password", help_text=_PASSWORD_HELP)
    password2 = allauth_forms.PasswordField(
        label="New password (again)", autocomplete="new-password"
    )


class PlayerForm(forms.Form):
    """A form about the signed-in player."""

    def __init__(self, *args: Any, user: Player, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.player = user


class RenameForm(PlayerForm):
    username = _name_field("Name", _NAME_HELP)

    def clean_username(self) -> str:
        return renaming.check_name(self.cleaned_data["username"], self.player)


class ZoneForm(PlayerForm):
    time_zone = forms.CharField(max_length=64)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offered = {name for name in zones.zone_names() if _PLACE.match(name)}
        offered |= {"UTC", self.player.time_zone}
        choices = [(name, name.replace("_", " ")) for name in sorted(offered)]
        self.fields["time_zone"].widget = forms.Select(choices=choices)


class VisibilityForm(PlayerForm):
    visibility = forms.ChoiceField(
        label="Who can see your profile", choices=Player.Visibility.choices
    )


class BotForm(PlayerForm):
    understood = forms.BooleanField(label="This account is played by a program")


class ReportForm(PlayerForm):
    reason = forms.CharField(
        label="What is wrong with it? (optional)",
        max_length=300,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
