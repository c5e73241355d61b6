"""The chronicle as Markdown, as the GM sees it."""

import re
from itertools import groupby
from operator import itemgetter

from ..engine.prose import Line
from ..rules.facts import EVERYONE
from ..storage.repository import Repository

# Whatever could begin markup or a link: anywhere, at a line's start, or inside an address.
_MARKUP = re.compile(r"(?i)[\\`*_\[\]<>&|~#$@]|^[-+=:]|:(?=//)|(?<=www)\.")


def _escaped(text: str) -> str:
    text = _MARKUP.sub(r"\\\g<0>", text.strip())
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", text)


def _told(line: Line, player: str = "") -> str:
    if not (text := line.text):
        return ""
    if line.fact.kind == "note":
        quoted = (f"> {_escaped(part)}  " if part.strip() else ">" for part in text.splitlines())
        public = "\n>\n> *Players see this.*" if line.fact.audience == EVERYONE else ""
        return "\n" + "\n".join(quoted) + public + "\n"
    cards = [card for card in line.fact.cards if card not in text]
    asides = [*cards, f"by {player}’s player"] if player else cards
    item = f"- {_escaped(' '.join(text.split()))}"
    return item + (f" ({', '.join(map(_escaped, asides))})" if asides else "")


def chronicle_markdown(repo: Repository) -> bytes:
    rules, told = repo.rules, list[tuple[int, str]]()
    with repo.reading() as store:
        head = repo.head
        names = head.world.names
        for entry in store.story(head.entry.id, oldest_first=True):
            player = names.get(entry.actor, "")
            items = ((fact.day, _told(Line(fact, rules), player)) for fact in entry.facts)
            told += filter(itemgetter(1), items)
    parts = [f"# {_escaped(' '.join(head.world.name.split()))}"]
    for day, of_day in groupby(told, key=itemgetter(0)):
        parts += [
            f"\n## Day {day}\n\n{head.world.calendar.on(day).in_full}.\n",
            *(text for _, text in of_day),
        ]
    return re.sub(r"\n\n\n+", "\n\n", "\n".join(parts).rstrip("\n") + "\n").encode()
