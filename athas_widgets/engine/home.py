"""The data folder, where the start page keeps campaigns."""

import os
import re
import secrets
from pathlib import Path

from platformdirs import user_data_path

from ..rules.errors import AthasError

SUFFIX = ".athas"
_STEM = re.compile(r"[^/\\:\x00-\x1f]{1,200}")


def home() -> Path:
    return Path(os.environ.get("ATHAS_HOME") or user_data_path("athas-widgets")).expanduser()


def folder(name: str) -> Path:
    path = home() / name
    try:
        home().mkdir(mode=0o700, parents=True, exist_ok=True)
        path.mkdir(exist_ok=True)
    except OSError as error:
        raise AthasError(f"The data folder cannot be made: {error.strerror}.") from error
    return path.resolve()


def campaign_files(where: str = "campaigns") -> list[Path]:
    """Last played first."""
    return sorted(folder(where).glob(f"*{SUFFIX}"), key=lambda path: -path.stat().st_mtime)


def campaign_file(stem: object, where: str = "campaigns") -> Path:
    if isinstance(stem, str) and _STEM.fullmatch(stem):
        path = folder(where) / f"{stem}{SUFFIX}"
        if path.is_file():
            return path
    raise AthasError("That campaign is not here. It may have been deleted.")


def new_campaign_file(name: str) -> Path:
    """Never a name used before, so that an old key cannot open a new campaign."""
    slug = "-".join(re.findall(r"\w+", name.casefold()))[:40] or "campaign"
    return folder("campaigns") / f"{slug}-{secrets.token_hex(4)}{SUFFIX}"
