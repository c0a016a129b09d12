"""The `patience` command."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from common.data_folder import keep_new_files_private
from common.errors import StartupError
from operations.queues import QUEUES

# Python's 700 slows starting, and would sweep up and keep whatever a batch of moves has in flight.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _queue(name: str) -> str:
    if name not in QUEUES:
        raise argparse.ArgumentTypeError(f"a queue is one of {', '.join(QUEUES)}")
    return name


def _version() -> str:
    import tomllib
    from importlib import metadata

    try:
        return metadata.version("patience-club")
    except metadata.PackageNotFoundError:  # A checkout.
        project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())
        return str(project["project"]["version"])


def _parser(command: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="patience",
        description="Daily solitaire, proven winnable.",
        epilog="Every command takes --data DIR, the folder for all state (or set PATIENCE_DATA).",
    )
    version = _version() if command == "--version" else ""
    parser.add_argument("--version", action="version", version=f"Patience Club {version}")
    commands = parser.add_subparsers(dest="command", required=True)
    serve = commands.add_parser("serve", help="run the site (the default)", epilog=parser.epilog)
    serve.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
    serve.add_argument("--port", type=_port, default=8000)
    serve.add_argument("--web-only", action="store_true", help="leave tasks to `worker` and `beat`")
    worker = commands.add_parser("worker", help="run Celery workers (with REDIS_URL)")
    worker.add_argument(
        "queues", nargs="*", type=_queue, help=f"of {', '.join(QUEUES)}; default all"
    )
    worker.add_argument(
        "--threads",
        type=int,
        choices=range(1, 65),
        default=1,
        metavar="N",
        help="workers for each queue",
    )
    beat = commands.add_parser("beat", help="run Celery's schedule (with REDIS_URL)")
    parser.set_defaults(run=_run_service)
    for service in (worker, beat):
        service.add_argument(
            "--pulse", type=Path, metavar="FILE", help="a file to keep touching while all is well"
        )
    solve = commands.add_parser("solve", help="solve and grade deals")
    verify = commands.add_parser("verify", help="check the download of a closed day")
    commands.add_parser("manage", help="run a Django management command")
    if command == "solve":  # Each command imports only what it needs, so all start quickly.
        from solver import cli

        cli.add_arguments(solve)
        solve.set_defaults(run=cli.run)
    if command == "verify":
        from coach.audit import cli as audit

        audit.add_arguments(verify)
        verify.set_defaults(run=audit.run)
    return parser


def _run_service(arguments: argparse.Namespace) -> int:
    from operations.processes import services

    if arguments.command == "serve":
        services.serve(arguments.host, arguments.port, web_only=arguments.web_only)
    elif arguments.command == "worker":
        services.work(arguments.queues or QUEUES, arguments.threads, arguments.pulse)
    else:
        services.beat(arguments.pulse)
    return 0


def _manage(arguments: list[str]) -> int:
    from django.core.management import execute_from_command_line
    from django.db import Error as DatabaseError

    keep_new_files_private()
    try:
        execute_from_command_line(["patience manage", *arguments])
    except DatabaseError:
        from operations.processes import start_up

        start_up.check_database()
        raise
    return 0


def _take_data_option(arguments: Sequence[str]) -> list[str]:
    parser = argparse.ArgumentParser(prog="patience", add_help=False, allow_abbrev=False)
    parser.add_argument("--data")
    options, rest = parser.parse_known_args(arguments)
    if options.data:
        os.environ["PATIENCE_DATA"] = options.data
    return rest


def main(arguments: Sequence[str] | None = None) -> int:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    words = _take_data_option(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "serve")
    try:
        if words[0] == "manage":
            return _manage(words[1:])
        parsed = _parser(words[0]).parse_args(words)
        return int(parsed.run(parsed))
    except StartupError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
