from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from accounts import invitations
from common.errors import InvalidError

_USUAL_ADDRESS = "http://127.0.0.1:8000"


class Command(BaseCommand):
    help = "Print a link that lets someone sign up."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--uses", type=int, default=1, help="how many may sign up by it")
        parser.add_argument(
            "--days", type=int, default=invitations.USUAL_DAYS, help="how long it lasts"
        )
        parser.add_argument("--note", default="", help="whom it is for")

    def handle(self, *, uses: int, days: int, note: str, **options: Any) -> None:
        try:
            invitation = invitations.make(uses, days, note)
        except InvalidError as refusal:
            raise CommandError(refusal) from None
        if settings.SIGNUP == "closed":
            self.stdout.write("Sign-up is closed: for this to work, set PATIENCE_SIGNUP=invite.")
        if not settings.SITE_URL:
            self.stdout.write(f"PATIENCE_URL is not set, so this assumes {_USUAL_ADDRESS}.")
        self.stdout.write(f"Uses: {uses}. Lasts until {invitation.expires_at:%Y-%m-%d %H:%M} UTC.")
        self.stdout.write(invitations.link(invitation, settings.SITE_URL or _USUAL_ADDRESS))
