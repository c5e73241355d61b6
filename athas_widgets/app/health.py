"""The health check, for whatever watches a public site."""

import asyncio
import shutil
import tempfile

import tornado.web

from ..access import home, registry
from ..campaign import upkeep
from ..engine.limits import MB
from ..rules.errors import AthasError

_LEAST_FREE_MB = 100


def _campaigns() -> int:
    """Count the campaigns, or raise if no command could be saved now."""
    folder = home.folder("campaigns")
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise AthasError(f"The data folder cannot be written: {error.strerror}.") from error
    if shutil.disk_usage(folder).free < _LEAST_FREE_MB * MB:
        raise AthasError(f"The disk has under {_LEAST_FREE_MB} MB free.")
    registry.check()
    return upkeep.places_taken()


class HealthHandler(tornado.web.RequestHandler):
    async def get(self) -> None:
        self.set_header("Cache-Control", "no-store")
        try:
            campaigns = await asyncio.to_thread(_campaigns)
        except AthasError as error:
            self.set_status(503)
            self.write({"ok": False, "trouble": str(error)})
        else:
            pages = self.settings["kernel_manager"].seats.taken
            self.write({"ok": True, "campaigns": campaigns, "pages": pages})

    head = get
