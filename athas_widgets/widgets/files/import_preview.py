"""What an import would make of each member, for the GM to check and correct."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ...engine.fields import fold
from ...engine.prose import Line, lines
from ...files.drafts import FileReading, MemberDraft
from ...rules.world import World
from ...ruleset import AnyRuleset
from ..core.templating import exact
from .chosen_files import ChosenFiles


@dataclass(frozen=True)
class SheetLine:
    line: str
    label: str
    value: str | bool
    kept: bool
    """Whether it comes from play, as water and wounds do, so that importing again keeps it."""
    unlikely: bool


@dataclass(frozen=True)
class FeatureOffer:
    """A feature that the file may mean."""

    feature: str
    why: str
    taken: bool


@dataclass(frozen=True)
class PreviewedMember:
    key: str
    """Its name in the file, which a correction leaves alone."""
    name: str
    race: str
    preset: str
    new: bool
    figures: list[SheetLine]
    offers: list[FeatureOffer]
    remarks: list[Line]


def previews(
    chosen: ChosenFiles, world: World, rules: AnyRuleset
) -> list[tuple[FileReading, list[PreviewedMember]]]:
    from ...files.imports import COMMAND, dry_run

    readings = chosen.corrected
    tried = dry_run(readings, world, rules)
    command: Any = rules.commands[COMMAND]
    members = {fold(member.name): member for member in tried.world.members}
    known = {member.id for member in world.members}

    def arrival(as_read: MemberDraft, draft: MemberDraft) -> PreviewedMember:
        member = members[fold(draft.sheet["name"])]
        facts = [fact for fact in tried.entry.facts if fact.who == member.id]
        unlikely = {fact.data["line"] for fact in facts if fact.kind == "unlikely"}
        figures = [
            SheetLine(
                line,
                command.previewed[line],
                value
                if isinstance(value, bool)
                else exact(value)
                if isinstance(value, Fraction)
                else str(value),
                member.id in known and line in command.survival_state,
                line in unlikely,
            )
            for line, value in command.figures(tried.world, member, rules).items()
        ]
        new = member.id not in known
        had = [] if new else [feature.name for feature in world.member(member.id).features]
        offers = [
            FeatureOffer(feature, why, feature in draft.sheet.get("features", ()))
            for feature, why in draft.offered.items()
            if feature not in had
        ]
        told = ("unlikely", "regeared", "edited", "assumed")
        remarks = sorted((f for f in facts if f.kind in told), key=lambda f: told.index(f.kind))
        remarks = [fact for fact in remarks if fact.data.get("text") not in draft.offered.values()]
        return PreviewedMember(
            as_read.sheet["name"],
            member.name,
            member.race,
            draft.preset or "",
            new,
            figures,
            offers,
            lines(remarks, rules),
        )

    return [
        (reading, list(map(arrival, as_read.drafts, reading.drafts)))
        for as_read, reading in zip(chosen.readings, readings, strict=True)
    ]
