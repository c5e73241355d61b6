"""Opening a copy of a damaged campaign at its last good entry, with a note of what is missing."""

from contextlib import closing, suppress
from pathlib import Path

from ..engine import limits
from ..engine.speech import plural
from ..engine.story import gist
from ..rules.errors import AthasError
from ..storage.database import Database
from ..storage.repository import Repository
from ..storage.salvage import Losses, Salvage
from .campaigns import check_unpacked_size, export_campaign, load_unchecked, write_new
from .sizes import read_at_most

_MOST_LISTED, _LINE_LETTERS = 30, 240


def recover_file(file: Path, copy: Path) -> None:
    """Write a recovered copy, and leave the damaged file as it is."""
    # Opening it rolls back any write that was cut short.
    with suppress(AthasError):
        Repository.open(file).close()
    data = read_at_most(file, limits.CAMPAIGN_BYTES)
    _recover(load_unchecked(data, f"“{file.name}”"), copy, uploaded=False)


def recover_upload(data: bytes, name: str, copy: Path) -> None:
    _recover(load_unchecked(data, f"“{name}”"), copy, uploaded=True)


def _recover(source: Database, copy: Path, *, uploaded: bool) -> None:
    with closing(source.sql), source.explained():
        salvage = Salvage(source)
        with closing(repo := Repository(salvage.database, salvage.store)):
            if uploaded:
                check_unpacked_size(salvage.store)
            losses = salvage.rewind()
            repo.submit("note", {"text": _what_is_missing(source.name, losses, repo)})
            write_new(copy, export_campaign(repo))


def _what_is_missing(name: str, losses: Losses, repo: Repository) -> str:
    head, count = repo.head, len(losses.entries) + losses.unread
    said = [f"This is a copy of {name}, as it stood on day {head.world.day}."]
    if losses.entries:
        said.append("What was done after that is missing:")
    for entry in losses.entries[:_MOST_LISTED]:
        told = " ".join(line.text for line in gist(entry.facts, repo.rules))
        cut = told if len(told) <= _LINE_LETTERS else f"{told[:_LINE_LETTERS]}…"
        said.append(f"Day {entry.day}, {entry.title}: {cut}")
    if rest := count - len(losses.entries[:_MOST_LISTED]):
        more = "more " if losses.entries else ""
        said.append(
            f"Missing from the chronicle: {plural(rest, f'{more}entry', f'{more}entries')}."
        )
    if not count:
        said.append("Nothing is missing.")
    return "\n".join([*said, "Players need new links."])
