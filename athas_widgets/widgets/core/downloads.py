"""An export, as the reply that makes a page save it."""

from ...rules.errors import AthasError
from ...storage.repository import Repository
from .base import NONSENSE, Reply


def download(what: object, repo: Repository, **which: object) -> Reply:
    from ...files.exports import EXPORTS

    if not (export := EXPORTS.get(str(what))):
        raise AthasError(NONSENSE)
    name = export.file_name(repo.head.world.name)
    return {"download": name, "type": export.media_type, "data": export.make(repo, **which)}
