"""The Jinja environment that every widget draws with. All that it inserts is escaped."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cache, lru_cache
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeVar, cast

from jinja2 import (
    Environment,
    FileSystemBytecodeCache,
    FileSystemLoader,
    StrictUndefined,
    Template,
    TemplateSyntaxError,
)
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from markupsafe import Markup, escape

from ...engine.speech import WORDING, percent
from ...engine.story import most_important
from ...rules.amounts import show
from ...rules.crews import Crew, crews_of
from ...rules.errors import AthasError
from ...rules.goods import UNIT, in_cp
from ...rules.world import Holder
from .assets import PACKAGE

T = TypeVar("T")
_JSON = json.JSONEncoder(separators=(",", ":"), default=str, ensure_ascii=False)


_BLOCK = r"</?(?:div|p|ul|ol|li|form|header|nav|table|thead|tbody|tr|td|th|h[123])\b"
_BEFORE_BLOCK = re.compile(rf"(?m)^ +(?={_BLOCK})")
_AFTER_BLOCK = re.compile(rf"({_BLOCK}[^<>]*>)\n *")


def _trigger(attribute: str, name: str, arguments: dict[str, Any]) -> Markup:
    if not arguments:
        return Markup(f'{attribute}="{escape(name)}"')
    packed = (
        _JSON.encode(arguments).replace("&", "&amp;").replace("'", "&#39;").replace("<", "&lt;")
    )
    return Markup(f"{attribute}=\"{escape(name)}\" data-args='{packed}'")


def command(name: str, /, **arguments: object) -> Markup:
    """Return the attributes that make a control issue a command."""
    return _trigger("data-command", name, arguments)


def do(name: str, /, **arguments: object) -> Markup:
    """Return the attributes that make a control call the widget's own `do_<name>`."""
    return _trigger("data-do", name, arguments)


def share(part: Fraction | float, whole: Fraction | float) -> int:
    """Return a share in hundredths, for the width of a gauge."""
    return max(0, min(100, round(100 * float(part) / float(whole)))) if whole else 0


def exact(amount: Fraction | int | None) -> str:
    """Write an amount as text that reads back as the same amount."""
    if amount is None:
        return ""
    short = f"{float(amount):.4f}".rstrip("0").rstrip(".")
    if Fraction(short) == amount:
        return short
    whole, part = divmod(Fraction(amount), 1)
    return f"{whole} {part}" if whole else str(part)


def tenths(amount: Fraction) -> str:
    """Round an amount to a tenth, unless `show` has a short way to write it, such as 8¾."""
    return show(round(amount, 1)) if "." in (short := show(amount)) else short


def _crews(things: Iterable[T], holder: str = "") -> list[Crew[T]]:
    """Gather holders by crew, or things whose attribute of that name is a holder."""
    return crews_of(things, attrgetter(holder) if holder else lambda thing: cast(Holder, thing))


def cached_macro(macro: Callable[..., str], most: int = 1024) -> Callable[..., str]:
    """Caches a macro's output. It must read only its arguments, so import it without context."""
    return lru_cache(maxsize=most, typed=True)(macro)


_CODE_WRITTEN = Path(__file__).stat().st_mtime_ns


class _Trimmed(Extension):
    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        """Drop the space around block tags: it is invisible, but doubles the nodes to patch."""
        return _BEFORE_BLOCK.sub("", _AFTER_BLOCK.sub(r"\1", source))

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        """Where a template's line is broken, the page gets one space."""
        for token in stream:
            is_text = token.type == "data"
            yield token._replace(value=re.sub(r" *\n\s*", " ", token.value)) if is_text else token


@cache
def environment() -> Environment:
    jinja = Environment(
        extensions=[_Trimmed],
        loader=FileSystemLoader(PACKAGE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        cache_size=-1,
        # Compiling is half of a kernel's start. Jinja notices a changed template, but not our code.
        bytecode_cache=FileSystemBytecodeCache(pattern=f"athas-{_CODE_WRITTEN}-%s.cache"),
    )
    jinja.filters.update(
        WORDING,
        percent=percent,
        exact=exact,
        share=share,
        tenths=tenths,
        cp=in_cp,
        pure=cached_macro,
        tuple=tuple,
        foremost=most_important,
        crews=_crews,
    )
    jinja.globals.update(command=command, do=do, UNIT=UNIT)
    return jinja


@cache
def template_names() -> list[str]:
    return environment().list_templates(["html"])


def text_of(given: str | Path, ending: str) -> str:
    """Read a user's template or stylesheet. One line with that ending is a path."""
    if isinstance(given, str) and ("\n" in given or not given.endswith(ending)):
        return given
    try:
        return Path(given).read_text("utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise AthasError(f"{given} cannot be read as UTF-8 text: {error}.") from None


def own_template(given: str | Path) -> Template:
    try:
        return environment().from_string(text_of(given, ".html"))
    except TemplateSyntaxError as error:
        raise AthasError(f"Line {error.lineno} of the template: {error.message}") from None
