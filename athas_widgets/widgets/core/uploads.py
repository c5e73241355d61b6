"""Putting together the files that page/uploads.js sends in pieces."""

from dataclasses import dataclass

from ...files.drafts import tidy
from ...files.sizes import check_size
from ...rules.errors import AthasError
from .base import NONSENSE, Reply, Widget

_KNOWN_TO_IOS = {".csv", ".json", ".pdf", ".tsv", ".txt", ".xlsx"}


@dataclass(frozen=True)
class Accepts:
    """What a widget takes. Its template gives this to `drop_zone` in uploads.html."""

    what: str
    endings: str
    most_bytes: int
    most_files: int = 1

    @property
    def offered(self) -> str:
        """Return the endings that the file picker narrows to."""
        return self.endings if _KNOWN_TO_IOS.issuperset(self.endings.split(",")) else ""


class Receiving(Widget):
    """A widget that takes uploads.

    A subclass says what it `accepts`, and is given each whole file in `received`.
    """

    scripts = ("uploads",)
    styles = ("widgets/core/uploads.css",)

    _arriving = bytearray()

    @property
    def accepts(self) -> Accepts:
        raise NotImplementedError

    def received(self, name: str, data: bytes, *, first: bool, last: bool) -> Reply | None:
        """Take a whole file. `first` and `last` are among the files that were chosen together."""
        raise NotImplementedError

    def do_upload(
        self, name: str, size: int, offset: int, place: int, files: int, data: bytes = b""
    ) -> Reply | None:
        if not isinstance(name, str) or any(
            type(n) is not int for n in (size, offset, place, files)
        ):
            raise AthasError(NONSENSE)
        so_far, self._arriving = (self._arriving if offset else bytearray()), bytearray()
        if not 0 <= place < files <= self.accepts.most_files:
            raise AthasError(f"Choose at most {self.accepts.most_files} at a time.")
        check_size(f"“{tidy(name)}”", size, self.accepts.most_bytes, self.accepts.what)
        if offset != len(so_far) or offset + len(data) > size:
            raise AthasError(f"Part of “{tidy(name)}” was lost on the way. Choose it again.")
        so_far += data
        if len(so_far) < size:
            self._arriving = so_far
            return None
        return self.received(tidy(name), bytes(so_far), first=place == 0, last=place == files - 1)
