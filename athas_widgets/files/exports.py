"""Everything that can be saved from a campaign, by name."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from .almanac import almanac_toml
from .campaigns import export_campaign
from .chronicle import chronicle_markdown
from .party_sheet import party_sheet_html
from .recap import recap_html
from .roster_export import roster_csv, roster_template


@dataclass(frozen=True)
class Export:
    ending: str
    media_type: str
    make: Callable[..., bytes]
    """Takes the repository, and any keywords that say which part."""

    def file_name(self, campaign: str) -> str:
        """Return a file name that is safe on any system, whatever the campaign is called."""
        return ("-".join(re.findall(r"\w+", campaign.lower()))[:60] or "campaign") + self.ending


EXPORTS = {
    "campaign": Export(".athas", "application/octet-stream", export_campaign),
    "roster": Export("-roster.csv", "text/csv", lambda k: roster_csv(k.head.world, k.rules)),
    "template": Export("-template.csv", "text/csv", lambda k: roster_template(k.rules)),
    "almanac": Export("-almanac.toml", "application/toml", lambda k: almanac_toml(k.head.world)),
    "chronicle": Export("-chronicle.md", "text/markdown", chronicle_markdown),
    "recap": Export("-recap.html", "text/html", recap_html),
    "sheet": Export("-party.html", "text/html", lambda k: party_sheet_html(k.head.world, k.rules)),
}
