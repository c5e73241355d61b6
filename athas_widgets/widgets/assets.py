"""The script and stylesheets that widgets send to the page."""

import re
from functools import cache
from pathlib import Path

_HERE = Path(__file__).parent


@cache
def script(*extras: str) -> str:
    """One module, because anywidget cannot import a sibling file."""
    names = ("sight.js", "morph.js", "wire.js", "controls.js", "main.js", *extras)
    source = "\n".join((_HERE / "page" / name).read_text("utf-8") for name in names)
    return re.sub(
        r'(?ms)^import [^;]*? from "\./[\w.]+";$|^export (?!default)|^ */\*\*(?:(?!\*/).)*\*/$',
        "",
        source,
    )


@cache
def stylesheet(*names: str) -> str:
    return "\n".join((_HERE / "styles" / f"{name}.css").read_text("utf-8") for name in names)
