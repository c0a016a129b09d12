from argparse import ArgumentParser
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand

import accounts.tasks
import coach.tasks
import together.tasks
from common import batches
from games import leftovers, packing, ranked_runs
from operations import free_space


class Command(BaseCommand):
    help = "Do now the packing and clean-up that the site does in time. Safe while it runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--shrink",
            action="store_true",
            help="rewrite SQLite's file whatever its size; moves wait meanwhile",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        ranked_runs.settle_closed()
        for tasks in (accounts.tasks, together.tasks, coach.tasks):
            tasks.tidy_up()
        packed = batches.repeat(packing.pack_some)
        leftovers.clear_deals()
        free_space.shrink(however_long=options["shrink"])
        self.stdout.write(f"Games packed: {packed:,}.")
