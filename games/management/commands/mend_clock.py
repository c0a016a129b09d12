from typing import Any

from django.core.management.base import BaseCommand

from games import wrong_clock


class Command(BaseCommand):
    help = "After the clock ran fast and was put right, take back what is dated in the future."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Dailies withdrawn, to be dealt anew: {wrong_clock.mend()}.")
