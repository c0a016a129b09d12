from django.db import models
from django.utils.translation import gettext_lazy as _


class Failure(models.TextChoices):
    UNLISTED = "unlisted", _("This site no longer sends to that host.")
    UNREACHABLE = "unreachable", _("The service could not be reached.")
    SILENT = "silent", _("The service gave no answer, so the post may not have arrived.")
    BUSY = "busy", _("The service was busy or out of order.")
    GONE = "gone", _("The webhook or its channel no longer exists. Posts wait for a new address.")
    REFUSED = "refused", _("The service refused the post. Check that the webhook is turned on.")


class Webhook(models.Model):
    """Where and when a club posts, and how far it has got."""

    club = models.OneToOneField(
        "together.Club", models.CASCADE, primary_key=True, related_name="webhook"
    )
    address = models.TextField()  # A secret: whoever has it can post to the channel.
    hour = models.PositiveSmallIntegerField()
    time_zone = models.CharField(max_length=64)
    language = models.CharField(max_length=16)
    site_url = models.TextField()  # As the owner reached it, for a site that has no set address.

    due_at = models.DateTimeField(null=True, blank=True, db_index=True)  # None once it is gone.
    attempts = models.PositiveSmallIntegerField(default=0)  # At the post that is due.
    told_day = models.DateField(null=True, blank=True)
    told_season = models.PositiveIntegerField()

    delivered_at = models.DateTimeField(null=True, blank=True)
    failed_at = models.DateTimeField(null=True, blank=True)
    failure = models.CharField(max_length=16, choices=Failure, blank=True)
    failure_status = models.PositiveSmallIntegerField(null=True, blank=True)

    def __str__(self) -> str:
        return f"webhook of club {self.club_id}"

    @property
    def is_failing(self) -> bool:
        return bool(
            self.failed_at and not (self.delivered_at and self.delivered_at > self.failed_at)
        )
