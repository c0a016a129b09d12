"""The one folder that holds all of an installation's state."""

import contextlib
import os
import secrets
import tempfile
from collections.abc import Iterator
from pathlib import Path

from platformdirs import user_data_path

from common.errors import StartupError


@contextlib.contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StartupError(
            f"Cannot write to the data folder {folder} ({error.strerror}); "
            "mend that, or choose another with --data."
        ) from None


def data_folder() -> Path:
    """The data folder, made if it is missing."""
    folder = Path(os.environ.get("PATIENCE_DATA") or user_data_path("patience-club"))
    folder = folder.expanduser().absolute()
    with writing_to(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    return folder


def keep_new_files_private() -> None:
    """The folder may be one that others can read, and the database holds the coming deals."""
    os.umask(0o077)


def secret_key(folder: Path) -> str:
    """The folder's own key, generated on first use."""
    from django.core.files import locks  # Here, so that `solve` starts without Django.

    path = folder / "secret-key"
    if not path.exists():
        with writing_to(folder), (folder / "secret-key.lock").open("w") as turn:
            locks.lock(turn, locks.LOCK_EX)  # Processes that start together agree on one key.
            if not path.exists():
                with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
                    draft.write(secrets.token_urlsafe(50))
                    draft.flush()
                    os.fsync(draft.fileno())
                Path(draft.name).replace(path)
    return path.read_text().strip()
