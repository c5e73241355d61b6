"""An error in a user's own widget, as its author needs to see it."""

import traceback
from pathlib import Path

import jinja2

from .assets import PACKAGE

_MACHINERY = (PACKAGE, Path(jinja2.__file__).parent)


def summary(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"


def trace(error: Exception) -> str:
    """Return an error's traceback, from the first line that is the author's."""
    frames = error.__traceback__
    while frames and any(map(Path(frames.tb_frame.f_code.co_filename).is_relative_to, _MACHINERY)):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames or error.__traceback__))
