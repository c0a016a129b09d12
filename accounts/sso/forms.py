from typing import Any

from allauth.socialaccount.forms import SignupForm

from accounts.forms import new_name_field


class NameForm(SignupForm):  # type: ignore[misc]
    """For someone whose name at the provider will not do here."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields = {"username": new_name_field()}
