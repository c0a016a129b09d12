"""The one folder that holds all of an installation's state."""

import contextlib
import os
import secrets
import tempfile
from pathlib import Path

from platformdirs import user_data_path

from config.errors import StartupError


def data_folder() -> Path:
    """The data folder, made if it is missing."""
    folder = Path(os.environ.get("PATIENCE_DATA") or user_data_path("patience-club"))
    folder = folder.expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise StartupError(
            f"Cannot write to the data folder {folder} ({error.strerror}); "
            "choose another with --data."
        ) from None
    return folder


def keep_new_files_private() -> None:
    """The folder may be one that others can read, and the database holds the coming deals."""
    os.umask(0o077)


def secret_key(folder: Path) -> str:
    """The folder's own key, generated on first use."""
    path = folder / "secret-key"
    if not path.exists():
        # Linked into place whole, so that processes starting together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            with contextlib.suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()
