import re
from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.fields import PasswordField, SetPasswordField
from django import forms
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from accounts import names, outbox, renaming, zones
from accounts.models import Player

_NAME_INPUT = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}
_NAME_HELP = gettext_lazy("Shown on the boards. Any alphabet will do, and spaces are fine.")
_PASSWORD_HELP = gettext_lazy("Eight characters or more, and not a common one.")
_PLACE = re.compile(r"(Africa|America|Antarctica|Asia|Atlantic|Australia|Europe|Indian|Pacific)/")


def _name_field(label: StrOrPromise, help_text: StrOrPromise = "") -> forms.CharField:
    widget = forms.TextInput(_NAME_INPUT)
    return forms.CharField(
        label=label, help_text=help_text, max_length=names.LONGEST, widget=widget
    )


def new_name_field() -> forms.CharField:
    return _name_field(gettext_lazy("Name"), _NAME_HELP)


class SignUpForm(allauth_forms.SignupForm):  # type: ignore[misc]
    field_order = ["username", "password1", "password2", "email"]
    time_zone = forms.CharField(
        required=False, widget=forms.HiddenInput({"data-device-zone": True})
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = new_name_field()
        self.fields["password1"].help_text = _PASSWORD_HELP
        if "password2" not in self.data:  # The page asks once. A program may send it twice.
            del self.fields["password2"]
        self.fields["email"].help_text = gettext_lazy("Once confirmed, it can reset your password.")
        if not outbox.has_mail_server():
            self.fields["email"].widget = forms.HiddenInput()


class SignInForm(allauth_forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = forms.CharField(
            label=gettext_lazy("Name or email")
            if outbox.has_mail_server()
            else gettext_lazy("Name"),
            max_length=254,
            widget=forms.TextInput(_NAME_INPUT),
        )


class NewPasswordFields(forms.Form):
    password1 = SetPasswordField(label=gettext_lazy("New password"), help_text=_PASSWORD_HELP)
    password2 = PasswordField(
        label=gettext_lazy("New password (again)"), autocomplete="new-password"
    )


class ChangePasswordForm(NewPasswordFields, allauth_forms.ChangePasswordForm):  # type: ignore[misc]
    oldpassword = PasswordField(
        label=gettext_lazy("Current password"),
        autocomplete="current-password",
        show_reset_help=True,
    )


class SetPasswordForm(NewPasswordFields, allauth_forms.SetPasswordForm):  # type: ignore[misc]
    pass


class ResetPasswordKeyForm(NewPasswordFields, allauth_forms.ResetPasswordKeyForm):  # type: ignore[misc]
    pass


class RecoverForm(allauth_forms.PasswordVerificationMixin, NewPasswordFields):  # type: ignore[misc]
    field_order = ["username", "code"]
    username = _name_field(gettext_lazy("Name"))
    code = forms.CharField(
        label=gettext_lazy("Recovery code"),
        max_length=64,
        widget=forms.TextInput({**_NAME_INPUT, "autocomplete": "off"}),
    )


class PlayerForm(forms.Form):
    """A form about the signed-in player."""

    def __init__(self, *args: Any, user: Player, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.player = user


class RenameForm(PlayerForm):
    username = new_name_field()

    def clean_username(self) -> str:
        return renaming.check_name(self.cleaned_data["username"], self.player)


class ZoneForm(PlayerForm):
    time_zone = forms.CharField(label=gettext_lazy("Time zone"), max_length=64)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offered = {name for name in zones.zone_names() if _PLACE.match(name)}
        offered |= {"UTC", self.player.time_zone}
        choices = [(name, name.replace("_", " ")) for name in sorted(offered)]
        self.fields["time_zone"].widget = forms.Select(choices=choices)


class VisibilityForm(PlayerForm):
    visibility = forms.ChoiceField(
        label=gettext_lazy("Who can see your profile"), choices=Player.Visibility.choices
    )


class BotForm(PlayerForm):
    understood = forms.BooleanField(label=gettext_lazy("This account is played by a program"))


class ReportForm(PlayerForm):
    reason = forms.CharField(
        label=gettext_lazy("What is wrong with it? (optional)"),
        max_length=300,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
