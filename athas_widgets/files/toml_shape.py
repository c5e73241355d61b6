"""Refusing TOML that would be costly to parse, in one pass over its text."""

import re

from ..engine import limits

_KEY_PARTS, _DEPTH, _WORD_LETTERS = 6, 12, 200
"""The most parts in a key, depth of brackets and letters in a word.

An almanac needs 4, 7 and 80.
"""
_DOTS = limits.ALMANAC_BYTES // 12
"""The most dots, each of which may cost the parser a kilobyte.

The densest export has one in 13 bytes.
"""
_QUOTED_OR_COMMENT = re.compile(
    r"""(?s)"{3}.*?(?:"{3,5}|\Z)|'{3}.*?(?:'{3,5}|\Z)|"[^"\n]*"?|'[^'\n]*'?|#[^\n]*"""
)
# The parser's work on a key grows with the square of its parts.
_LONG_KEY = re.compile(rf"(?:\.[^.=,\n]*){{{_KEY_PARTS}}}")
_LONG_WORD = re.compile(rf"(?<![\w+-])[\w+-]{{{_WORD_LETTERS + 1}}}")


def check_shape(text: str) -> None:
    """Refuse costly TOML with a ValueError that gives the cause and line, as the parser does."""
    bare = _without_strings(text)

    def refusal(cause: str, place: int) -> ValueError:
        line = bare.count("\n", 0, place) + 1
        return ValueError(f"{cause} (at line {line})")

    if key := _LONG_KEY.search(bare):
        cause = f"a heading or key has over {_KEY_PARTS} parts, or text lacks its quotes"
        raise refusal(cause, key.start())
    if bare.count(".") > _DOTS:
        raise ValueError("it has more headings and dotted keys than an almanac can")
    if word := _LONG_WORD.search(bare):
        raise refusal("a number or key is too long", word.start())
    depth = 0
    for bracket in re.finditer(r"[][{}]", bare):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > _DEPTH:
            raise refusal("its brackets are nested too deeply, or not closed", bracket.start())


def _without_strings(text: str) -> str:
    """Return the same lines, with no strings or comments."""
    unescaped = text.replace("\\\\", "_").replace('\\"', "_")
    return _QUOTED_OR_COMMENT.sub(lambda found: " " + "\n" * found[0].count("\n"), unescaped)
