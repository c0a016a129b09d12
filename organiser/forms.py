from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import invitations, names, renaming
from accounts.models import Player
from organiser import logos
from organiser.models import Site
from together.models import Club


class SiteForm(forms.ModelForm[Site]):
    field_order = ["name", "picture", "remove_logo", "announcement", "contact", "privacy"]
    picture = forms.FileField(
        label=_("Logo"),
        required=False,
        help_text=_("Any picture will do. A square one makes the best icon."),
        widget=forms.FileInput({"accept": "image/*"}),
    )
    remove_logo = forms.BooleanField(label=_("Remove the logo"), required=False)

    class Meta:
        model = Site
        fields = ["name", "announcement", "contact", "privacy"]
        labels = {
            "name": _("Name"),
            "announcement": _("Announcement"),
            "contact": _("Contact"),
            "privacy": _("Privacy text"),
        }
        help_texts = {
            "announcement": _("At the top of the home page, until you clear it."),
            "contact": _("Who to ask, and how. It signs the site’s mail, and anyone can read it."),
            "privacy": _("Plain text, which anyone can read. A blank line begins a paragraph."),
        }
        widgets = {
            "announcement": forms.Textarea({"rows": 2}),
            "privacy": forms.Textarea({"rows": 5}),
        }

    def __init__(self, *args: Any, usual_name: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].widget.attrs["placeholder"] = usual_name
        if not self.instance.logo:
            del self.fields["remove_logo"]

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())  # It goes into mail's headers.

    def clean_picture(self) -> bytes:
        file: UploadedFile[bytes] | None = self.cleaned_data["picture"]
        return logos.read(file) if file else b""

    def save(self, commit: bool = True) -> Site:
        if self.cleaned_data["picture"] or self.cleaned_data.get("remove_logo"):
            self.instance.logo = self.cleaned_data["picture"]
        return super().save(commit)


class InvitationForm(forms.Form):
    note = forms.CharField(
        label=_("Who is it for? (optional)"),
        help_text=_("Only organisers see this."),
        max_length=invitations.NOTE_LENGTH,
        required=False,
    )
    uses = forms.IntegerField(
        label=_("How many people?"), min_value=1, max_value=invitations.MOST_USES, initial=1
    )
    days = forms.IntegerField(
        label=_("For how many days?"),
        min_value=1,
        max_value=invitations.MOST_DAYS,
        initial=invitations.USUAL_DAYS,
    )
    club = forms.ModelChoiceField(
        Club.objects.none(), label=_("They also join"), required=False, empty_label=_("No club")
    )

    def __init__(self, *args: Any, organiser: Player, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        clubs = organiser.clubs.order_by("name")
        self.fields["club"].queryset = clubs  # type: ignore[attr-defined]
        if not clubs.exists():
            self.fields["club"].widget = forms.HiddenInput()


class MemberForm(forms.Form):
    username = forms.CharField(max_length=names.LONGEST)

    def __init__(self, *args: Any, member: Player, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.member = member


class RenameForm(MemberForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = gettext("New name")
        self.fields["username"].initial = self.member.username

    def clean_username(self) -> str:
        return renaming.check_name(self.cleaned_data["username"], self.member)


class DeleteForm(MemberForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = gettext("Type their name to confirm")
        self.fields["username"].widget.attrs["autocomplete"] = "off"

    def clean_username(self) -> str:
        if names.name_key(self.cleaned_data["username"]) != self.member.name_key:
            raise forms.ValidationError(gettext("That is not their name."))
        return self.member.username
