"""The script and stylesheets that widgets send to the page."""

import re
from functools import cache
from pathlib import Path

_HERE = Path(__file__).parent
_SCRIPTS = tuple(
    f"{name}.js"
    for name in (
        "sight",
        "morph",
        "silence",
        "wire",
        "controls",
        "typed",
        "clicks",
        "links",
        "main",
    )
)


@cache
def script(*extras: str) -> str:
    """One module, because anywidget cannot import a sibling file."""
    source = "\n".join((_HERE / "page" / name).read_text("utf-8") for name in (*_SCRIPTS, *extras))
    return re.sub(
        r'(?ms)^import [^;]*? from "\./[\w.]+";$|^export (?!default)|^ */\*\*(?:(?!\*/).)*\*/$',
        "",
        source,
    )


@cache
def stylesheet(*names: str) -> str:
    return "\n".join((_HERE / "styles" / f"{name}.css").read_text("utf-8") for name in names)
