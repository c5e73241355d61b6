"""The chronicle as Markdown, as the GM sees it."""

import re
from collections.abc import Iterable
from itertools import groupby

from ..engine.journal import Entry
from ..engine.prose import Line, lines
from ..engine.ruleset import AnyRuleset

# Whatever could begin markup or a link: anywhere, at a line's start, or inside an address.
_MARKUP = re.compile(r"(?i)[\\`*_\[\]<>&|~#$@]|^[-+=:]|:(?=//)|(?<=www)\.")


def _escaped(text: str) -> str:
    text = _MARKUP.sub(r"\\\g<0>", text.strip())
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", text)


def _told(line: Line) -> str:
    if line.fact.kind == "note":
        quoted = (
            f"> {_escaped(part)}  " if part.strip() else ">" for part in line.text.splitlines()
        )
        return "\n" + "\n".join(quoted) + "\n"
    text = _escaped(" ".join(line.text.split()))
    cards = [card for card in line.fact.cards if card not in line.text]
    return f"- {text}" + (f" ({', '.join(map(_escaped, cards))})" if cards else "")


def chronicle_markdown(name: str, entries: Iterable[Entry], rules: AnyRuleset) -> bytes:
    """`entries` are oldest first."""
    told = lines((fact for entry in entries for fact in entry.facts), rules)
    parts = [f"# {_escaped(' '.join(name.split()))}"]
    for day, of_day in groupby(told, key=lambda line: line.fact.day):
        parts += [f"\n## Day {day}\n", *map(_told, of_day)]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(parts).rstrip("\n") + "\n").encode()
