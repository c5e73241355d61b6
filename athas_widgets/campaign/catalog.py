"""The campaigns in the data folder: listing, making, deleting and bringing back."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from ..access import home, marks
from ..access.hosting import Hosting
from ..access.keys import Grant
from ..rules.errors import AthasError
from ..storage.database import DamagedError
from . import upkeep
from .api import Campaign

_FULL = (
    "Sorry, this site holds as many campaigns as it can. Athas Widgets is free to install on your "
    "own computer."
)


@dataclass(frozen=True)
class Listing:
    """What the start page shows of a campaign."""

    file: Path
    played: datetime
    name: str
    rules: str = ""
    day: int = 0
    living: tuple[str, ...] = ()
    trouble: str = ""
    damaged: bool = False


def listing(file: Path) -> Listing:
    played = datetime.fromtimestamp(file.stat().st_mtime)
    try:
        with Campaign.open(file) as campaign:
            living = tuple(member.name for member in campaign.world.members if member.alive)
            return Listing(file, played, campaign.name, campaign.rules, campaign.day, living)
    except AthasError as error:
        damaged = isinstance(error, DamagedError)
        return Listing(file, played, file.stem, trouble=str(error), damaged=damaged)


def listings(*, deleted: bool = False) -> Iterator[Listing]:
    """List the campaigns, the last played first."""
    _upgrade()
    gone = marks.campaigns_marked("deleted")
    files = (file for file in home.campaign_files() if (file.resolve() in gone) == deleted)
    return map(listing, sorted(files, key=lambda file: -file.stat().st_mtime))


def _upgrade() -> None:
    """Move deleted campaigns back beside the others, and mark them.

    The first release moved deleted campaigns to a folder of their own.
    """
    for file in home.home().glob(f"deleted/*{home.SUFFIX}"):
        if not (target := home.folder("campaigns") / file.name).exists():
            marks.put(target, "deleted")
            with suppress(OSError):
                file.rename(target)


def _is_full(hosting: Hosting, spare: int = 1) -> bool:
    most = hosting.most_campaigns
    return bool(most and upkeep.places_taken() + spare > most)


def make(name: str, hosting: Hosting, write: Callable[[Path], object], request: str | None) -> Path:
    """Have a new campaign written, unless the site is full or this `request` has made it."""
    # A demo site's campaigns get their own folder, so that none is opened as the last played.
    path = home.new_campaign_file(name, "demos" if hosting.kind == "demo" else "campaigns", request)
    if not path.exists():
        if _is_full(hosting):
            raise AthasError(_FULL)
        write(path)
        # Again, since other visitors may have been making theirs at the same moment.
        if _is_full(hosting, spare=0):
            path.unlink()
            raise AthasError(_FULL)
    return path


def make_ready_party(rules: str, hosting: Hosting, request: str | None = None) -> Path:
    """Make a campaign with a ready party.

    On a public site it takes no place, and expires, until it is played.
    """

    def write(path: Path) -> None:
        Campaign.demo(rules, path).close()
        if hosting.kind == "hosted":
            marks.put(path, "unplayed", hosting.unplayed_seconds, upkeep.entries_in(path))

    return make("demo", hosting, write, request)


def grant(file: Path) -> Grant:
    """Return the GM's access to this campaign."""
    with Campaign.open(file) as campaign:
        return Grant("gm", file, origin=campaign.repo.origin)


def delete(file: Path, hosting: Hosting) -> None:
    """Mark a campaign as deleted.

    It can be brought back: on a public site for a time, and elsewhere always.
    """
    marks.put(file, "deleted", upkeep.DELETED_DAYS * 86_400 if hosting.kind == "hosted" else None)


def bring_back(file: Path, hosting: Hosting) -> None:
    if marks.kind_of(file) == "deleted" and _is_full(hosting):
        raise AthasError(f"{_FULL} Download your campaign, to open it there.")
    marks.clear(file, "deleted")
