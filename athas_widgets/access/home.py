"""The data folder, where the start page keeps campaigns."""

import hashlib
import os
import re
import secrets
from pathlib import Path

from platformdirs import user_data_path

from ..rules.errors import AthasError
from .hosting import VARIABLE

SUFFIX = ".athas"
_STEM = re.compile(r"[^/\\:\x00-\x1f]{1,200}")


def home() -> Path:
    return Path(os.environ.get("ATHAS_HOME") or user_data_path("athas-widgets")).expanduser()


def check_home() -> None:
    """Refuse to go on if the data folder is gone.

    The server makes the data folder as it starts, so one that is missing has been moved.
    """
    if VARIABLE in os.environ and not home().is_dir():
        raise AthasError(
            "The data folder has been moved or deleted. Put it back, or start Athas Widgets "
            "again with ATHAS_HOME set to its new place."
        )


def folder(name: str) -> Path:
    check_home()
    path = home() / name
    try:
        home().mkdir(mode=0o700, parents=True, exist_ok=True)
        path.mkdir(exist_ok=True)
    except OSError as error:
        raise AthasError(f"The data folder cannot be made: {error.strerror}.") from error
    return path.resolve()


def campaign_files() -> list[Path]:
    return list(folder("campaigns").glob(f"*{SUFFIX}"))


def campaign_file(stem: object) -> Path:
    if isinstance(stem, str) and _STEM.fullmatch(stem):
        path = folder("campaigns") / f"{stem}{SUFFIX}"
        if path.is_file():
            return path
    raise AthasError("That campaign is not here. It may have been deleted.")


def new_campaign_file(name: str, where: str = "campaigns", request: str | None = None) -> Path:
    """Return a new path, or the same one for the same `request`, which a page may send twice."""
    slug = "-".join(re.findall(r"\w+", name.casefold()))[:40] or "campaign"
    mark = hashlib.sha256(request.encode(errors="replace") if request else secrets.token_bytes())
    return folder(where) / f"{slug}-{mark.hexdigest()[:16]}{SUFFIX}"
