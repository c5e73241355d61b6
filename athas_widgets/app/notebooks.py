"""The notebooks that ship with the package."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from ..rules.errors import AthasError

START, DASHBOARD, OWN = "start.ipynb", "gm_screen.ipynb", "own.ipynb"
"""The notebooks that the server runs.

One dashboard serves both rule sets, so one kernel waits for it.
"""
SERVED = (START, DASHBOARD, OWN)

_PACKAGE = Path(__file__).parent.parent
# A wheel has them inside the package, and a checkout beside it.
FOLDER = next(p / "notebooks" for p in (_PACKAGE, _PACKAGE.parent) if (p / "notebooks").is_dir())


def copy_to(folder: Path, *names: str) -> None:
    """Copy the notebooks named, or all of them.

    A copy that is already there is the GM's, and is left alone.
    """
    for notebook in FOLDER.glob("*.ipynb"):
        if (not names or notebook.name in names) and not (folder / notebook.name).exists():
            shutil.copyfile(notebook, folder / notebook.name)


def code_of(notebook: Path) -> list[str]:
    """Return a notebook's code cells.

    They are run from another folder, and so begin by going back to its own.
    """
    import nbformat

    try:
        read = nbformat.reads(notebook.read_text("utf-8-sig"), 4)
    except OSError as error:
        raise AthasError(f"{notebook} cannot be read: {error.strerror}.") from None
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise AthasError(f"{notebook} is not a notebook.") from None
    folder = str(notebook.resolve().parent)
    code = [f"import os, sys\nos.chdir({folder!r})\nsys.path.insert(0, {folder!r})"]
    return code + [cell.source for cell in read.cells if cell.cell_type == "code"]


def write_own(code: Sequence[str], to: Path) -> None:
    import nbformat

    served = nbformat.reads((FOLDER / DASHBOARD).read_text("utf-8"), 4)
    served.cells = [nbformat.v4.new_code_cell(source) for source in code]
    to.write_text(nbformat.writes(served), "utf-8")
