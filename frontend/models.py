from django.db import models


class Receipt(models.Model):
    """A form that was sent a short while ago. See `frontend/receipts.py`."""

    key = models.CharField(primary_key=True, max_length=64)
    sealed_answer = models.TextField(blank=True)  # Empty while the form is being dealt with.
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
