"""Backups that restore into either database, and into any later version.

A backup is a zip file: ``manifest.json`` (the format and the migrations applied), the secret key,
and each table as JSON lines, the first naming the columns. Restoring builds the schema as it was
then, loads the rows and migrates onward. Django's fixtures would fit only today's models, and
round times to the millisecond.
"""

import json
import re
import zipfile
import zlib
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import JSONField, Model
from django.utils import timezone

FORMAT = 1

_ROWS_AT_A_TIME = 2000
_DATED = re.compile(r"patience-\d{4}-\d\d-\d\d-\d{6}\.zip")


def _tables(executor: MigrationExecutor, migrations: list[tuple[str, str]]) -> list[type[Model]]:
    state = executor.loader.project_state(migrations)
    models = state.apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]


def _columns(model: type[Model]) -> list[Any]:
    return [field for field in model._meta.local_concrete_fields if not field.generated]


@contextmanager
def _snapshot() -> Iterator[None]:
    """One consistent view of every table, which holds up no writer."""
    begin = {"postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ", "sqlite": "BEGIN DEFERRED"}
    with connection.cursor() as cursor:
        cursor.execute(begin[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def back_up(path: Path) -> None:
    """Safe while the site is running. The file appears only once it is whole."""
    draft = path.with_name(path.name + ".part")
    draft.touch(mode=0o600)
    try:
        with _snapshot(), zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
            executor = MigrationExecutor(connection)
            applied = sorted(
                executor.loader.applied_migrations.keys() & executor.loader.graph.nodes
            )
            if not applied:
                raise CommandError("This database is empty: check --data and DATABASE_URL.")
            archive.writestr("manifest.json", json.dumps({"format": FORMAT, "migrations": applied}))
            archive.writestr("secret-key", settings.SECRET_KEY)
            for model in _tables(executor, applied):
                with archive.open(f"{model._meta.db_table}.jsonl", "w", force_zip64=True) as file:
                    _write_table(model, file)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def dated_name() -> str:
    return f"patience-{timezone.now():%Y-%m-%d-%H%M%S}.zip"


def prune(newest: Path, keep: int) -> None:
    """Of the dated backups beside it, delete the oldest. It stays, whatever the clock has done."""
    dated = (each for each in newest.parent.iterdir() if _DATED.fullmatch(each.name))
    for old in sorted(set(dated) - {newest}, reverse=True)[keep - 1 :]:
        old.unlink()


def _write_table(model: type[Model], file: IO[bytes]) -> None:
    names = [field.attname for field in _columns(model)]
    file.write(json.dumps(names).encode() + b"\n")
    # In pages, as the whole of a large table would not fit in memory.
    rest = rows = model._base_manager.order_by("pk").values_list("pk", *names)
    while page := list(rest[:_ROWS_AT_A_TIME]):
        for row in page:
            file.write(json.dumps(row[1:], default=_as_text).encode() + b"\n")
        rest = rows.filter(pk__gt=page[-1][0])


def _as_text(value: object) -> str:
    """As the value's field reads it back."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def restore(path: Path) -> None:
    """Into an empty database only. If it fails, the database is left empty."""
    if connection.introspection.table_names():
        raise CommandError("Restore needs an empty database: use a new --data folder or database.")
    try:
        with zipfile.ZipFile(path) as archive:
            migrations = _read_manifest(archive)
            key = archive.read("secret-key").decode()
            try:
                _load(archive, migrations)
            except BaseException:
                _drop_every_table()
                raise
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError) as error:
        raise CommandError(f"{path} is not a whole Patience Club backup ({error}).") from None
    (settings.DATA_DIR / "secret-key").write_text(key)
    call_command("migrate", verbosity=0)


def _read_manifest(archive: zipfile.ZipFile) -> list[tuple[str, str]]:
    manifest = json.loads(archive.read("manifest.json"))
    migrations = [(app, name) for app, name in manifest["migrations"]]
    known = MigrationExecutor(connection).loader.graph.nodes
    if manifest["format"] > FORMAT or not all(migration in known for migration in migrations):
        raise CommandError("That backup was made by a later version: upgrade first.")
    return migrations


def _load(archive: zipfile.ZipFile, migrations: list[tuple[str, str]]) -> None:
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    steps = dict.fromkeys(step for target in migrations for step in graph.forwards_plan(target))
    executor.migrate(
        migrations, plan=[(executor.loader.graph.nodes[step], False) for step in steps]
    )
    models = _tables(executor, migrations)
    with transaction.atomic(), connection.cursor() as cursor:
        for model in models:
            with archive.open(f"{model._meta.db_table}.jsonl") as file:
                _read_table(model, file, cursor)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _read_table(model: type[Model], file: IO[bytes], cursor: Any) -> None:
    by_name = {field.attname: field for field in _columns(model)}
    fields = [by_name[name] for name in json.loads(file.readline())]
    quote = connection.ops.quote_name
    # Plain SQL, as saving through the ORM would stamp today's time on some rows.
    insert = (
        f"INSERT INTO {quote(model._meta.db_table)} "
        f"({', '.join(quote(field.column) for field in fields)}) "
        f"VALUES ({', '.join(['%s'] * len(fields))})"
    )
    while lines := list(islice(file, _ROWS_AT_A_TIME)):
        cursor.executemany(insert, [list(map(_stored, fields, json.loads(line))) for line in lines])


def _stored(field: Any, value: Any) -> Any:
    typed = value if value is None or isinstance(field, JSONField) else field.to_python(value)
    return field.get_db_prep_save(typed, connection)


def _drop_every_table() -> None:
    with connection.schema_editor() as editor:
        for table in connection.introspection.table_names():
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
