"""Where a dashboard's kernel is running. The `athas` server says so through the environment."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter

VARIABLE = "ATHAS_VENUE"


@dataclass(frozen=True)
class Venue:
    kind: Literal["local", "hosted", "demo", "notebook"]
    """A demo is any other Voilà, such as Binder’s. A notebook is JupyterLab."""
    shared_at: str = ""
    """The origin that players on the local network use."""
    most_campaigns: int | None = None
    most_campaign_bytes: int | None = None
    admissions: Path | None = None
    """A kernel that is shown a key leaves a file here, so that the server keeps it."""

    @classmethod
    def here(cls) -> "Venue":
        if told := os.environ.get(VARIABLE):
            return TypeAdapter(cls).validate_json(told)
        return cls("demo" if "VOILA_KERNEL_ID" in os.environ else "notebook")

    def environment(self) -> dict[str, str]:
        return {VARIABLE: TypeAdapter(Venue).dump_json(self).decode()}

    def admit(self) -> None:
        if self.admissions:
            (self.admissions / os.environ["VOILA_KERNEL_ID"]).touch()
