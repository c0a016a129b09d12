import random
import secrets
from argparse import ArgumentParser
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from common.errors import RefusedError
from leaderboards.demo import club


class Command(BaseCommand):
    help = "Fill an empty database with demo players, and weeks of dailies played by them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--players", type=int, default=16)
        parser.add_argument("--days", type=int, default=28)
        parser.add_argument("--password", help="for the first player; random if left out")

    def handle(self, *args: Any, **options: Any) -> None:
        size, days = options["players"], options["days"]
        if not (1 <= size <= len(club.NAMES) and 1 <= days <= 1000):
            raise CommandError(f"Choose 1 to {len(club.NAMES)} players, and 1 to 1000 days.")
        call_command("migrate", verbosity=0)
        password, chance = options["password"] or secrets.token_urlsafe(9), random.Random(52)
        try:
            members = club.found(size, days, password, chance)
        except RefusedError as refusal:
            raise CommandError(refusal) from None
        for day in tqdm(club.last_days(days), "Playing", days, unit="day", disable=None):
            club.play_day(members, day, chance)
        self.stdout.write(f"Sign in as {members[0].player} with the password {password}")
