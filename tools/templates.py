"""Wraps the templates' long lines, only where that changes nothing on the page.

Running this module rewrites them. A line is broken between two tags or two words where it can
be, then between attributes, and last inside a Jinja expression.
"""

import re
from pathlib import Path

WIDTH = 120
TEMPLATES = sorted((Path(__file__).parents[1] / "athas_widgets").glob("**/widgets/**/*.html"))
_JINJA = r"\{\{(?:\"[^\"]*\"|'[^']*'|.)*?\}\}(?!\})|\{%(?:\"[^\"]*\"|'[^']*'|.)*?%\}|\{#.*?#\}"
_BLOCK = re.compile(r"</?(?:div|p|ul|ol|li|form|header|nav|table|thead|tbody|tr|td|th|h[123])\b")
_STRING = r"\"[^\"]*\"|'[^']*'"


def _breaks(text):
    """By position: how poor a place it is, how many letters go, and what takes their place."""
    found, state = {}, "text"
    for piece in re.finditer(rf"({_JINJA})|.", text, re.DOTALL):
        at, word = piece.start(), piece[0]
        before, after = text[at - 2 : at], text[at + 1 : at + 3]
        if piece[1]:
            if word[1] != "#" and word[2] != "-" and not before[-1:].isspace():
                found[at] = (0 if state == "text" else 3, 2, f"\n{word[:2]}-")
            if word[1] == "%" and word[-3] != "-" and text[piece.end() :][:1] == "<":
                found[piece.end() - 2] = (0, 2, "-%}\n")
            for inner in re.finditer(rf"{_STRING}|(,?) " if word[1] != "#" else "() ", word):
                if inner[1] is not None and 4 < inner.end() < len(word) - 3:
                    found[at + inner.end() - 1] = (3 if inner[1] else 5, 1, "\n")
        elif word == "<" and state == "text":
            state = "tag"
            if before[-1:] == ">" and _BLOCK.match(text, at):
                found[at] = (0, 0, "\n")
        elif word == ">" and state == "tag":
            state = "text"
        elif word == '"' and state != "text":
            state = "value" if state == "tag" else "tag"
        # Jinja drops a line break after a statement, and the indent before one.
        elif word == " " and (before, after) != ("%}", "{%") and not before[-1:].isspace():
            between = before[-1:] in ".>}" and after[:1] in "<{"
            found[at] = ({"text": 0 if between else 2, "tag": 1, "value": 4}[state], 1, "\n")
    return found


def wrapped(text):
    while True:
        breaks = _breaks(text)
        for line in re.finditer(rf"(?m)^(?=.{{{WIDTH + 1}}})( *)", text):
            first = line.end() + 10
            places = [at for at in range(first, line.start() + WIDTH - 2) if at in breaks]
            if places:
                break
        else:
            return text
        at = min(places, key=lambda at: breaks[at][0] * 18 - at)
        _, dropped, instead = breaks[at]
        previous = text[: line.start()].rstrip("\n").rpartition("\n")[2]
        carried_on = len(line[1]) == len(previous) - len(previous.lstrip()) + 4
        indent = line[1] + ("" if carried_on else "    ")
        text = text[:at] + instead.replace("\n", f"\n{indent}") + text[at + dropped :]


if __name__ == "__main__":
    for template in TEMPLATES:
        template.write_text(wrapped(template.read_text("utf-8")), "utf-8")
