"""The files that wait in the preview, and the GM's corrections to them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ...engine.fields import fold
from ...files.drafts import FileReading, MemberDraft
from ...rules.errors import AthasError


def _key(draft: MemberDraft) -> str:
    return fold(draft.sheet["name"])


@dataclass(frozen=True)
class ChosenFiles:
    readings: tuple[FileReading, ...] = ()
    corrections: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """The corrections, by the name that a member has in its file."""

    @property
    def corrected(self) -> list[FileReading]:
        if not self.corrections:
            return list(self.readings)
        from ...files.imports import with_corrections

        return with_corrections(self.readings, self.corrections)

    @property
    def drafts(self) -> dict[str, MemberDraft]:
        return {_key(draft): draft for reading in self.readings for draft in reading.drafts}

    def with_files(self, readings: Sequence[FileReading]) -> "ChosenFiles":
        """Add newly read files.

        A member who is read again takes the earlier one's place, and a mended file its own.
        """
        new = {(reading.name, _key(draft)) for reading in readings for draft in reading.drafts}
        mended = [r for r in self.readings if any((r.name, _key(d)) in new for d in r.drafts)]
        gone = {_key(draft) for reading in (*readings, *mended) for draft in reading.drafts}
        rest = self._without(gone)
        return replace(rest, readings=(*rest.readings, *readings))

    def without_member(self, member: str) -> "ChosenFiles":
        return self._without({fold(member)})

    def _without(self, keys: set[str]) -> "ChosenFiles":
        readings = (
            replace(reading, drafts=[draft for draft in reading.drafts if _key(draft) not in keys])
            for reading in self.readings
        )
        corrections = {key: lines for key, lines in self.corrections.items() if key not in keys}
        return ChosenFiles(tuple(reading for reading in readings if reading.drafts), corrections)

    def _lines(self, member: str) -> Mapping[str, Any]:
        if fold(member) not in self.drafts:
            raise AthasError(f"{member:.80} is no longer in the preview.")
        return self.corrections.get(fold(member), {})

    def with_lines(self, member: str, lines: Mapping[str, Any]) -> "ChosenFiles":
        new = {fold(member): {**self._lines(member), **lines}}
        return replace(self, corrections={**self.corrections, **new})

    def with_feature(self, member: str, feature: str, *, taken: bool) -> "ChosenFiles":
        lines = self._lines(member)
        had = lines.get("features", self.drafts[fold(member)].sheet.get("features", []))
        features = [other for other in had if other != feature]
        if taken:
            features.append(feature)
        return self.with_lines(member, {"features": features})
