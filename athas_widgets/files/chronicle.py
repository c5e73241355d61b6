"""The chronicle as Markdown, as the GM sees it."""

import re
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from ..engine.prose import Line, lines
from ..storage.repository import Repository

# Whatever could begin markup or a link: anywhere, at a line's start, or inside an address.
_MARKUP = re.compile(r"(?i)[\\`*_\[\]<>&|~#$@]|^[-+=:]|:(?=//)|(?<=www)\.")


def _escaped(text: str) -> str:
    text = _MARKUP.sub(r"\\\g<0>", text.strip())
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", text)


def _told(line: Line, player: str) -> str:
    if line.fact.kind == "note":
        quoted = (
            f"> {_escaped(part)}  " if part.strip() else ">" for part in line.text.splitlines()
        )
        return "\n" + "\n".join(quoted) + "\n"
    return _item(line.text, line.fact.cards, player)


@lru_cache(maxsize=4096)
def _item(text: str, cards: tuple[str, ...], player: str) -> str:
    asides = [*(c for c in cards if c not in text), *([f"by {player}’s player"] if player else [])]
    item = f"- {_escaped(' '.join(text.split()))}"
    return item + (f" ({', '.join(map(_escaped, asides))})" if asides else "")


def chronicle_markdown(repo: Repository) -> bytes:
    # Keep only the text, since all of a long campaign's facts would take too much memory.
    with repo.reading() as store:
        head = repo.head
        names = head.world.names
        told = [
            (line.fact.day, _told(line, names.get(entry.actor, "")))
            for entry in store.story(head.entry.id, oldest_first=True)
            for line in lines(entry.facts, repo.rules)
        ]
    parts = [f"# {_escaped(' '.join(head.world.name.split()))}"]
    for day, of_day in groupby(told, key=itemgetter(0)):
        parts += [
            f"\n## Day {day}\n\n{head.world.calendar.on(day).in_full}.\n",
            *(text for _, text in of_day),
        ]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(parts).rstrip("\n") + "\n").encode()
