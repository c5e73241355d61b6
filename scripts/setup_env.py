"""The project's own virtual environment, made and filled on first use."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path, PurePath, PureWindowsPath

ROOT = Path(__file__).resolve().parent.parent
WINDOWS_LONGEST = 259
LONGEST_INSTALLED = 170
"""The longest path inside the environment, with some room for newer packages."""


def place_for(root: PurePath) -> PurePath:
    """In the project's folder, unless that lies so deep that Windows would refuse its files."""
    own = root / ".venv"
    if isinstance(own, PureWindowsPath) and len(str(own)) + 1 + LONGEST_INSTALLED > WINDOWS_LONGEST:
        mark = hashlib.sha256(bytes(root)).hexdigest()[:8]
        return PureWindowsPath(os.environ["LOCALAPPDATA"], "athas-widgets", f"venv-{mark}")
    return own


VENV = Path(place_for(ROOT))
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")


def run(*command: object) -> None:
    """Stops the script, with the command's status, if it fails."""
    path = f"{BIN}{os.pathsep}{os.environ['PATH']}"
    parts = [str(part) for part in command]
    if status := subprocess.call(parts, cwd=ROOT, env={**os.environ, "PATH": path}):
        sys.exit(status)


def _has_pip() -> bool:
    try:
        asked = subprocess.run([BIN / "python", "-m", "pip", "--version"], capture_output=True)
    except OSError:
        return False
    return asked.returncode == 0


def install(extras: str = "") -> None:
    """Does nothing, and needs no network, while the pinned versions are unchanged."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before anything checks
        sys.exit("Athas Widgets needs Python 3.11 or newer.")
    pins = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    stamp = VENV / f"installed{extras}-{hashlib.sha256(pins + bytes(ROOT)).hexdigest()[:12]}"
    if stamp.exists():
        return
    print(f"Installing into {VENV}. This takes a minute or two, once.", flush=True)
    # Made again over the top by another Python, it would be half of each and run neither.
    if not _has_pip():
        venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
    run(BIN / "python", "-m", "pip", "install", "-q", "-c", "constraints.txt", "-e", f".{extras}")
    stamp.touch()
