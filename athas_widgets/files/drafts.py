"""What a reader makes of a file, before any of it is in a campaign."""

import unicodedata
from dataclasses import dataclass, field
from typing import Any

from ..engine import limits
from ..rules.goods import Container, Item


@dataclass
class Draft:
    """One member."""

    place: str
    """Where it was read, for a refusal: “party.csv”, row 4."""
    sheet: dict[str, Any] = field(default_factory=dict)
    columns: dict[str, str] = field(default_factory=dict)
    """The heading that each line of the sheet came from."""
    containers: list[Container] = field(default_factory=list)
    gear: list[Item] | None = None
    assumed: list[str] = field(default_factory=list)

    def assume(self, remark: str) -> None:
        if len(self.assumed) < limits.MEMBERS and remark not in self.assumed:
            self.assumed.append(remark)

    def where(self, line: str) -> str:
        return (
            f"{self.place}, column “{self.columns[line]}”" if line in self.columns else self.place
        )

    def as_arrival(self) -> dict[str, Any]:
        """For the `import_sheets` command, in values that its journal entry can keep."""
        sheet = {k: v if isinstance(v, int | list) else str(v) for k, v in self.sheet.items()}
        gear = None if self.gear is None else [vars(item) for item in self.gear]
        containers = [vars(container) for container in self.containers]
        return {"sheet": sheet, "containers": containers, "gear": gear, "assumed": self.assumed}


@dataclass
class Reading:
    """One file."""

    name: str
    kind: str
    drafts: list[Draft]
    assumed: list[str] = field(default_factory=list)


def tidy(words: str, most: int = limits.NAME_LETTERS) -> str:
    """Short, on one line and printable: for labels, which are not worth refusing a file over."""
    kept = (" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in words[: most * 4])
    return " ".join("".join(kept).split())[:most].strip()
