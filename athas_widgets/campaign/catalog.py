"""The campaigns in the data folder: listing, making, deleting and bringing back."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from ..access import home
from ..access.hosting import Hosting
from ..access.keys import Grant
from ..rules.errors import AthasError
from .api import Campaign

DELETED = "deleted"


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


def listing(file: Path) -> Listing:
    played = datetime.fromtimestamp(file.stat().st_mtime)
    try:
        with Campaign.open(file) as campaign:
            living = tuple(member.name for member in campaign.world.members if member.alive)
            return Listing(file, played, campaign.name, campaign.rules, campaign.day, living)
    except AthasError as error:
        return Listing(file, played, file.stem, trouble=str(error))


def listings(where: str = "campaigns") -> Iterator[Listing]:
    return map(listing, home.campaign_files(where))


def make(name: str, hosting: Hosting, write: Callable[[Path], object], request: str | None) -> Path:
    """Have a new campaign written, unless the site is full or this `request` has made it."""

    def check(spare: int) -> None:
        if hosting.most_campaigns and len(home.campaign_files()) + spare > hosting.most_campaigns:
            path.unlink(missing_ok=True)
            raise AthasError(
                "Sorry, this site holds as many campaigns as it can. Athas Widgets is free to "
                "install on your own computer."
            )

    # A demo site's campaigns get their own folder, so that none is opened as the last played.
    path = home.new_campaign_file(name, "demos" if hosting.kind == "demo" else "campaigns", request)
    if not path.exists():
        check(1)
        write(path)
        # Again, since other visitors may have been making theirs at the same moment.
        check(0)
    return path


def grant(file: Path) -> Grant:
    """The GM's access to this campaign."""
    with Campaign.open(file) as campaign:
        return Grant("gm", file, origin=campaign.repo.origin)


def delete(stem: object) -> None:
    """Only moves the file, so that it can be brought back."""
    _move(home.campaign_file(stem), DELETED)


def bring_back(stem: object) -> None:
    _move(home.campaign_file(stem, DELETED), "campaigns")


def _move(file: Path, where: str) -> None:
    target = home.folder(where) / file.name
    if target.exists():
        raise AthasError(f"There is already a file “{file.name}” in the folder “{where}”.")
    # Open it first to roll back any interrupted write: SQLite's journal would be left behind.
    listing(file)
    try:
        file.rename(target)
    except OSError as error:
        raise AthasError(f"“{file.name}” cannot be moved: {error.strerror}.") from error
