"""Static files, fingerprinted and compressed into the data folder whenever they change."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.files import locks
from django.core.management import call_command
from servestatic.storage import CompressedManifestStaticFilesStorage

from common.data_folder import writing_to

# Extensions and versions of htmx that no page loads. Some import files that do not exist.
_UNUSED = ["django_htmx/ext/*", "django_htmx/*-4*"]


class ModuleAwareStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True
    max_post_process_passes = 20  # One for each level of nested imports.


def collect_if_changed() -> None:
    digest = hashlib.sha256()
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
