"""An export, as the reply that makes a page save it."""

from ..rules.errors import AthasError
from ..storage.keeper import Keeper
from .base import NONSENSE, Reply


def download(what: object, keeper: Keeper) -> Reply:
    from ..files.exports import EXPORTS

    if not (export := EXPORTS.get(str(what))):
        raise AthasError(NONSENSE)
    name = export.file_name(keeper.head.world.name)
    return {"download": name, "type": export.media_type, "data": export.make(keeper)}
