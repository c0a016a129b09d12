"""Static files, joined, fingerprinted and compressed into the data folder whenever they change."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.files import locks
from django.core.management import call_command
from servestatic.storage import CompressedManifestStaticFilesStorage

from common.data_folder import writing_to
from operations import joining

_JOINED = "site/js/joined.js"

# Extensions and versions of htmx that no page loads. Some import files that do not exist.
_UNUSED = ["django_htmx/ext/*", "django_htmx/*-4*"]


class ModuleAwareStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True
    max_post_process_passes = 20  # One for each level of nested imports.

    def post_process(self, paths: dict[str, Any], **options: Any) -> Iterator[Any]:
        def read(name: str) -> str:
            source, path = paths[name]
            return Path(source.path(path)).read_text(encoding="utf-8")

        if not options.get("dry_run"):
            roots = (name for name in settings.TABLE_FILES if name.endswith(".js"))
            texts = joining.join_modules(roots, _JOINED, read)
            sheets = (name for name in paths if name.endswith(".css"))
            texts |= {name: joining.join_styles(name, read) for name in sheets}
            for name, text in texts.items():
                Path(self.path(name)).write_text(text, encoding="utf-8")
            paths = paths | {name: (self, name) for name in texts}
        yield from super().post_process(paths, **options)


def collect_if_changed() -> None:
    digest = hashlib.sha256(
        str(settings.TABLE_FILES).encode() + Path(joining.__file__).read_bytes()
    )
    found = (item for finder in get_finders() for item in finder.list([]))
    for path in sorted(storage.path(name) for name, storage in found):
        digest.update(path.encode() + Path(path).read_bytes())
    stamp = Path(settings.STATIC_ROOT) / ".collected"
    with writing_to(settings.DATA_DIR), (settings.DATA_DIR / "static.lock").open("w") as turn:
        locks.lock(turn, locks.LOCK_EX)  # Web processes may share the folder, and start together.
        if not stamp.exists() or stamp.read_text() != digest.hexdigest():
            call_command(
                "collectstatic", interactive=False, clear=True, verbosity=0, ignore=_UNUSED
            )
            stamp.write_text(digest.hexdigest())
