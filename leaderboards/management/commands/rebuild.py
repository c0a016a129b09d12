from typing import Any

from django.core.management.base import BaseCommand

from leaderboards import rebuilding
from leaderboards.index import upkeep


class Command(BaseCommand):
    help = "Recompute results, points, streaks and the rank index from the games."

    def handle(self, *args: Any, **options: Any) -> None:
        mended = rebuilding.rebuild()
        upkeep.keep_up()
        self.stdout.write(f"Rows mended: {mended}." if mended else "Everything was already right.")
