"""Knowing that a long campaign's file is just as we left it, and needs no search for damage.

The seal is the file's identity, size and times, kept in the data folder's cache. A copy, a sync
or a write by any other program breaks it. Losing it costs only the search.
"""

import hashlib
from contextlib import suppress
from pathlib import Path

from ..rules.errors import AthasError
from . import home
from .limits import MB

_QUICK_TO_SEARCH = MB // 4


class Seal:
    def __init__(self, campaign: Path) -> None:
        self._campaign = campaign
        name = hashlib.sha256(bytes(campaign)).hexdigest()[:32]
        self._kept = home.home() / "cache" / f"{name}.seal"

    def _mark(self) -> str:
        """Empty for a file that is too small to need one."""
        file = self._campaign.stat()
        if file.st_size < _QUICK_TO_SEARCH:
            return ""
        return f"{file.st_ino} {file.st_size} {file.st_mtime_ns} {file.st_ctime_ns}"

    def holds(self, *, if_small: bool) -> bool:
        with suppress(OSError):
            return self._kept.read_bytes() == mark.encode() if (mark := self._mark()) else if_small
        return False

    def press(self) -> None:
        with suppress(OSError, AthasError):
            if mark := self._mark():
                home.folder("cache")
                self._kept.write_text(mark)
