"""The Vega libraries as one script, built from vl-convert's copy so that no CDN is needed."""

import gzip
import os
import subprocess
import sys
import threading
from importlib.metadata import version
from importlib.util import find_spec

from ..access.home import folder
from ..rules.errors import AthasError

_BUILD = """
import sys, vl_convert
sys.stdout.buffer.write(vl_convert.javascript_bundle("globalThis.athasVega = vegaEmbed;").encode())
"""
_LACKING = (
    "There is no chart, because the package vl-convert-python is not installed. "
    "It is not made for some systems, such as Windows on ARM."
)
_building = threading.Lock()


def why_no_charts() -> str:
    """Say why this installation can draw no charts, or return ""."""
    return "" if find_spec("vl_convert") else _LACKING


def bundle() -> bytes:
    """Return the Vega script, gzipped.

    Building takes a second or two, once for each installation.
    """
    if why := why_no_charts():
        raise AthasError(why)
    path = folder("cache") / f"vega-{version('vl-convert-python')}.js.gz"
    with _building:
        if not path.is_file():
            draft = path.with_suffix(f".{os.getpid()}")
            draft.write_bytes(gzip.compress(_build_script()))
            draft.replace(path)
    return path.read_bytes()


def _build_script() -> bytes:
    # In a process of its own, because building adds 90 MB to this one for good.
    built = subprocess.run([sys.executable, "-P", "-c", _BUILD], capture_output=True)
    if built.returncode:
        cause = built.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise AthasError(f"There is no chart, because its library could not be built. {cause}")
    return built.stdout
