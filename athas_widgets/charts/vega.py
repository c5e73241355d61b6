"""The Vega libraries as one script, built from vl-convert's copy so that no CDN is needed."""

import os
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from importlib.metadata import version

from ..access.home import folder
from ..rules.errors import AthasError

_BUILD = """
import sys, vl_convert
sys.stdout.buffer.write(vl_convert.javascript_bundle("globalThis.athasVega = vegaEmbed;").encode())
"""


def _read_or_build() -> bytes:
    path = folder("cache") / f"vega-{version('vl-convert-python')}.js"
    if not path.is_file():
        # In a process of its own, because building adds 90 MB to this one for good.
        built = subprocess.run([sys.executable, "-P", "-c", _BUILD], capture_output=True)
        if built.returncode:
            cause = built.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise AthasError(f"The chart library could not be built. {cause}")
        draft = path.with_suffix(f".{os.getpid()}")
        draft.write_bytes(built.stdout)
        draft.replace(path)
    return path.read_bytes()


@cache
def bundle() -> Future[bytes]:
    """Building takes a second or two, once for each installation."""
    worker = ThreadPoolExecutor(1)
    made = worker.submit(_read_or_build)
    worker.shutdown(wait=False)
    return made
