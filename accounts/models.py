from django.contrib.auth.models import AbstractUser
from django.db import models


class Player(AbstractUser):
    """Someone who plays. A guest is a player without credentials."""

    is_guest = models.BooleanField(default=False)
    is_bot = models.BooleanField(default=False)
    time_zone = models.CharField(max_length=64, default="UTC")
    preferences = models.JSONField(default=dict, blank=True)
