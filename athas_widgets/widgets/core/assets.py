"""The script and stylesheets that widgets send to the page."""

import re
from functools import cache
from pathlib import Path

Stylesheet = tuple[str, str]
"""A stylesheet's name and its text."""

PACKAGE = Path(__file__).parents[2]
_SCRIPTS = (
    "stores", "morph", "picture", "silence", "wire", "controls", "typed", "clicks",
    "links", "cover", "lab", "shortcuts", "styles", "main",
)  # fmt: skip
_MODULE_SYNTAX = r'(?ms)^import [^;]*? from "\./[\w.]+";$|^export (?!default)'
_TYPES = r"|^ */\*\*(?:(?!\*/).)*\*/$"


@cache
def script(*extras: str) -> str:
    """Join the page's scripts into one module, because anywidget cannot import a sibling file."""
    files = (PACKAGE / "widgets" / "page" / f"{name}.js" for name in (*_SCRIPTS, *extras))
    return re.sub(_MODULE_SYNTAX + _TYPES, "", "\n".join(file.read_text("utf-8") for file in files))


@cache
def stylesheets(*patterns: str) -> tuple[Stylesheet, ...]:
    files = (file for pattern in patterns for file in sorted(PACKAGE.glob(pattern)))
    return tuple((file.relative_to(PACKAGE).as_posix(), file.read_text("utf-8")) for file in files)
