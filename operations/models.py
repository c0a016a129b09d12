from django.db import models


class Probe(models.Model):
    """One row, which the health checks write to learn whether a move could be stored."""

    written_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Written at {self.written_at}"
