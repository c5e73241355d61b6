"""The docs' tables that are made from the code. Running this module rewrites them."""

import re
from pathlib import Path

from athas_widgets.engine.prose import rulings
from athas_widgets.rules.road.kinds import SHAPES
from athas_widgets.ruleset import RULESET_NAMES, ruleset
from athas_widgets.widgets.almanac.forms import does

DOCS = Path(__file__).parent.parent / "docs"


def _rulings(name):
    def order(ruling):
        number = re.fullmatch(r"[RS](\d+)", ruling.key)
        return (0, ruling.key[0] == "R" and name != "5e", int(number[1])) if number else (1, 0, 0)

    yield "| Tag | Ruling | Reason |\n|---|---|---|"
    for ruling in sorted(rulings(ruleset(name)).values(), key=order):
        yield f"| {ruling.key} | **{ruling.title}.** {ruling.text} | {ruling.reason} |"


def _commands():
    sets = [ruleset(name) for name in RULESET_NAMES]
    shared = {
        n: k for n, k in sets[0].commands.items() if all(s.commands.get(n) is k for s in sets)
    }
    own = [(s.title, {n: k for n, k in s.commands.items() if n not in shared}) for s in sets]
    for title, commands in [("Both rule sets", shared), *own]:
        yield f"\n### {title}\n\n| Command | Does | Keywords |\n|---|---|---|"
        for name, kind in sorted(commands.items()):
            keywords = ", ".join(f for f in kind.model_fields if f not in (*kind.positional, "day"))
            does = " ".join(kind.explained().split())
            yield f"| `{name}({', '.join(kind.positional)})` | {does} | {keywords} |"


def _almanac(section, *names):
    books = [ruleset(name).world_type.book for name in names]
    titles = " | ".join(ruleset(name).title for name in names)
    yield f"| {section.title()} | {titles} | From |\n|---|{'---|' * len(names)}---|"
    for id, article in books[0].articles.items():
        if article.section == section:
            each = ((book.terms, book.articles.get(id)) for book in books)
            cells = ("; ".join(does(terms, its)) or "nothing" if its else "" for terms, its in each)
            yield f"| {article.name} | {' | '.join(cells)} | {article.text.rstrip('.')} |"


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
    for page in DOCS.glob("*.md"):
        page.write_text(remade(page), "utf-8")
