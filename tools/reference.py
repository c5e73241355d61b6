"""The docs' tables that are made from the code. Running this module rewrites them."""

import math
import re
from pathlib import Path

from athas_widgets.engine.prose import rulings
from athas_widgets.rules.almanac.kinds import SHAPES
from athas_widgets.ruleset import RULESET_NAMES, ruleset
from athas_widgets.widgets.almanac.forms import does

DOCS = Path(__file__).parent.parent / "docs"


def _rulings(name):
    """The rulings that one rule set has to itself or, for "both", those that they share."""

    def number(ruling):
        return int(ruling.key[1:]) if ruling.key[1:].isdecimal() else math.inf

    books = {each: list(rulings(ruleset(each)).values()) for each in RULESET_NAMES}
    shared = [r for r in books[RULESET_NAMES[0]] if all(r in book for book in books.values())]
    listed = shared if name == "both" else [r for r in books[name] if r not in shared]
    yield "| Ruling | Reason |\n|---|---|"
    for ruling in sorted(listed, key=number):
        tag = f"{ruling.key}. " if number(ruling) < math.inf else ""
        yield f"| **{tag}{ruling.title}.** {ruling.text} | {ruling.reason} |"


def _keywords(kind, bundles):
    """A command's keywords. A bundle that it takes whole is given by its name."""
    keywords = [f for f in kind.model_fields if f not in (*kind.positional, "day")]
    for name, bundle in bundles.items():
        if set(bundle) <= set(keywords):
            keywords = [f"*{name}*", *(f for f in keywords if f not in bundle)]
    return keywords


def _bundles(commands):
    """The keywords that several of a rule set's commands have in common."""

    def common(first, second):
        others = _keywords(commands[second], {})
        return [f for f in _keywords(commands[first], {}) if f in others]

    return {
        "conditions": common("set_conditions", "end_day"),
        "sheet": common("add_member", "edit_member"),
    }


def _commands():
    sets = [ruleset(name) for name in RULESET_NAMES]
    shared = {
        n: k for n, k in sets[0].commands.items() if all(s.commands.get(n) is k for s in sets)
    }
    own = [(s.title, {n: k for n, k in s.commands.items() if n not in shared}) for s in sets]
    said = {}
    for title, commands in [("Both rule sets", shared), *own]:
        bundles = {} if commands is shared else _bundles(commands)
        yield f"\n### {title}\n"
        for name, bundle in bundles.items():
            yield f"*{name}* stands for {', '.join(bundle)}.\n"
        yield "| Command | Does |\n|---|---|"
        for name, kind in sorted(commands.items()):
            keywords = ", ".join(_keywords(kind, bundles))
            does = re.split(r"(?<=\.) ", " ".join(kind.explained().split()))[0]
            if (first := said.setdefault((name, does), title)) != title:
                does = f"As in {first}."
            call = f"`{name}({', '.join(kind.positional)})` {keywords}".strip()
            yield f"| {call} | {does} |"


def _almanac(section, *names):
    books = [ruleset(name).world_type.book for name in names]
    titles = " | ".join(ruleset(name).title for name in names)
    articles = {id: a for id, a in books[0].articles.items() if a.section == section}
    sources = {article.text.rstrip(".") for article in articles.values()}
    alike = len(sources) == 1
    yield f"| {section.title()} | {titles} |" + ("" if alike else " From |")
    yield "|---" * (len(names) + (1 if alike else 2)) + "|"
    for id, article in articles.items():
        each = ((book.terms, book.articles.get(id)) for book in books)
        cells = ["; ".join(does(terms, its)) or "nothing" if its else "" for terms, its in each]
        source = [] if alike else [article.text.rstrip(".")]
        yield f"| {' | '.join([article.name, *cells, *source])} |"
    if alike:
        yield f"\nSource: {sources.pop()}."


def _effects():
    sets = [ruleset(name) for name in RULESET_NAMES]
    yield "| `effect` | Does | Takes | Rules |\n|---|---|---|---|"
    for kind, shape in SHAPES.items():
        figure = shape.figure
        takes = [f"`of`, a {shape.of}"] * bool(shape.of)
        takes += [f"`{figure.key}`, from {figure.low} to {figure.high:,}"] if figure else []
        having = [rules.title for rules in sets if kind in rules.world_type.book.terms.kinds]
        rules = "Both" if len(having) > 1 else having[0]
        yield f"| `{kind}` | {shape.title} | {'; '.join(takes)} | {rules} |"


def remade(page):
    def table(found):
        what, *which = found[1].split()
        rows = {
            "rulings": _rulings,
            "commands": _commands,
            "almanac": _almanac,
            "effects": _effects,
        }[what](*which)
        return "\n".join([f"<!-- {found[1]} -->", *rows, "<!-- end -->"])

    return re.sub(r"<!-- ([\w ]+) -->.*?<!-- end -->", table, page.read_text("utf-8"), flags=re.S)


if __name__ == "__main__":
    for page in DOCS.rglob("*.md"):
        page.write_text(remade(page), "utf-8")
