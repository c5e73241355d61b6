"""Lints the widgets' templates and stylesheets: `python -m tools.templates`."""

import sys

from jinja2 import nodes

from athas_widgets.widgets.core.assets import PACKAGE
from athas_widgets.widgets.core.templating import environment

WIDTH = 120
GIVEN = {"command", "do", "dict", "range", "namespace", "caller", "local"}
PLAIN_METHODS = {
    "get", "items", "values", "format", "split", "index", "isdecimal", "fromkeys", "strftime",
    "changed",
}  # fmt: skip


def template_faults(text):
    """A template may call only macros, and the methods of text and dicts: never the rules."""
    for number, line in enumerate(text.splitlines(), 1):
        if len(line) > WIDTH:
            yield number, f"is longer than {WIDTH} letters"
    tree = environment().parse(text)
    modules = {node.target for node in tree.find_all(nodes.Import)} | {"parts"}
    known = GIVEN | {macro.name for macro in tree.find_all(nodes.Macro)}
    known |= {name for node in tree.find_all(nodes.FromImport) for name in node.names}
    for called in (call.node for call in tree.find_all(nodes.Call)):
        if not isinstance(called, nodes.Getattr):
            names = {n.name for n in (called, *called.find_all(nodes.Name)) if hasattr(n, "name")}
            yield from ((called.lineno, f"calls {name}") for name in sorted(names - known))
        elif getattr(called.node, "name", "") not in modules and called.attr not in PLAIN_METHODS:
            yield called.lineno, f"calls {called.attr}"


def style_faults(text):
    """A browser would silently nest the rest of the file in a rule that is left open."""
    if text.count("{") != text.count("}"):
        yield 1, "has braces that do not pair"


if __name__ == "__main__":
    faults = [
        f"{path}:{line}: {fault}"
        for pattern, check in (("widgets/**/*.html", template_faults), ("*.css", style_faults))
        for path in sorted(PACKAGE.rglob(pattern))
        for line, fault in check(path.read_text("utf-8"))
    ]
    sys.exit("\n".join(faults) or None)
