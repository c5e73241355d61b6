"""The notebooks that ship with the package."""

import shutil
from pathlib import Path

DASHBOARDS = ("start", "gm_screen", "narrator", "journey", "map")

_PACKAGE = Path(__file__).parent.parent
# A wheel has them inside the package, and a checkout beside it.
FOLDER = next(p / "notebooks" for p in (_PACKAGE, _PACKAGE.parent) if (p / "notebooks").is_dir())


def copy_to(folder: Path, *names: str) -> None:
    """All of them, or those named. A copy that is already there is the GM's, and is left alone."""
    for notebook in FOLDER.glob("*.ipynb"):
        if (not names or notebook.stem in names) and not (folder / notebook.name).exists():
            shutil.copyfile(notebook, folder / notebook.name)
