"""Where a dashboard's kernel is running. The `athas` server says so through the environment."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from urllib.parse import quote

import psutil
from jupyter_core.paths import jupyter_runtime_dir
from pydantic import TypeAdapter

VARIABLE = "ATHAS_HOSTING"


@dataclass(frozen=True)
class Hosting:
    kind: Literal["local", "hosted", "demo", "notebook"]
    """A notebook is JupyterLab, or its Voilà preview. A demo is Binder, or any other Voilà."""
    sharing: str = ""
    """On a GM's own server, the secret address at which sharing is turned on and off."""
    most_campaigns: int | None = None
    most_campaign_bytes: int | None = None
    unplayed_seconds: float = 24 * 3600
    """How long a public site keeps a ready party that nobody plays or looks at."""
    admissions: Path | None = None
    """A kernel that is shown a key leaves its holder in a file here, so that it is kept."""
    dashboards_at: str = ""
    """Under a Jupyter server, whose users can run any code: where its Voilà serves this folder."""

    @classmethod
    def here(cls) -> "Hosting":
        if told := os.environ.get(VARIABLE):
            return TypeAdapter(cls).validate_json(told)
        at, on_binder = _dashboards_under_jupyter(), "BINDER_LAUNCH_HOST" in os.environ
        is_demo = "VOILA_KERNEL_ID" in os.environ and (on_binder or not at)
        return cls("demo" if is_demo else "notebook", dashboards_at=at)

    def environment(self) -> dict[str, str]:
        return {VARIABLE: TypeAdapter(Hosting).dump_json(self).decode()}

    def admit(self, holder: str) -> None:
        if self.admissions:
            (self.admissions / os.environ["VOILA_KERNEL_ID"]).write_text(holder)


def _dashboards_under_jupyter() -> str:
    """Return where a parent Jupyter server's Voilà serves this folder, or "".

    A Jupyter server leaves a file named for its process, and Voilà on its own does not.
    """
    # On Windows a launcher stands between the server and its kernel.
    for process in psutil.Process().parents()[:2]:
        file = Path(jupyter_runtime_dir(), f"jpserver-{process.pid}.json")
        with suppress(OSError, ValueError, psutil.Error):
            # An older file was left by a dead server that had the same process id.
            if file.stat().st_mtime >= process.create_time():
                server = json.loads(file.read_bytes())
                folder = Path.cwd().resolve().relative_to(Path(server["root_dir"]).resolve())
                return str(server["base_url"]) + quote(f"voila/render/{folder.as_posix()}/")
    return ""
