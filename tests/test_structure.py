"""The shape that docs/architecture.md describes."""

import re

import grimp
import pytest
from jinja2 import nodes

from athas_widgets.widgets.core.assets import PACKAGE
from athas_widgets.widgets.core.templating import environment
from tools.templates import TEMPLATES, WIDTH, wrapped

each_template = pytest.mark.parametrize(
    "path", TEMPLATES, ids=lambda p: str(p.relative_to(PACKAGE))
)
JINJA_S_OWN = {"command", "do", "dict", "range", "namespace", "caller"}
PLAIN_METHODS = {
    "get",
    "items",
    "values",
    "format",
    "split",
    "index",
    "isdecimal",
    "fromkeys",
    "strftime",
    "changed",
}


def test_no_files_import_each_other_in_a_circle():
    graph = grimp.build_graph("athas_widgets", cache_dir=None)
    circles = [
        chain
        for module in graph.modules
        for imported in graph.find_modules_directly_imported_by(module)
        if (chain := graph.find_shortest_chain(imported, module))
    ]
    assert circles == []


def test_shared_code_never_asks_which_rule_set_it_has():
    shared = [
        p
        for p in PACKAGE.rglob("*.[ph][yt]*")
        if not {"dnd5e", "saga", "__pycache__"} & set(p.parts)
    ]
    asking = r'(==|!=|\bin\b) *[(\[]?"(5e|saga)"|"(5e|saga)" *[=!]=|\w\[rules\.name\]'
    assert len(shared) > 100
    assert [path for path in shared if re.search(asking, path.read_text("utf-8"))] == []


@each_template
def test_a_template_is_wrapped(path):
    text = path.read_text("utf-8")
    assert wrapped(text) == text, "Run scripts/docs."
    assert max(map(len, text.splitlines())) <= WIDTH


@each_template
def test_a_template_calls_no_rules(path):
    """Only macros, and the methods of text and dicts."""
    tree = environment().parse(path.read_text("utf-8"))
    modules = {node.target for node in tree.find_all(nodes.Import)} | {"parts"}
    known = JINJA_S_OWN | {macro.name for macro in tree.find_all(nodes.Macro)}
    known |= {name for node in tree.find_all(nodes.FromImport) for name in node.names}
    if path.stem in ("journey_planner_advice", "journey_planner_alternatives"):
        known.add("tone")  # A macro of the template that includes it.
    for called in (call.node for call in tree.find_all(nodes.Call)):
        if isinstance(called, nodes.Getattr):
            assert getattr(called.node, "name", "") in modules or called.attr in PLAIN_METHODS, (
                called
            )
        else:
            assert {
                name.name
                for name in (called, *called.find_all(nodes.Name))
                if hasattr(name, "name")
            } - {"local"} <= known


@pytest.mark.parametrize("path", sorted(PACKAGE.rglob("*.css")), ids=lambda path: path.name)
def test_a_stylesheet_closes_every_rule(path):
    """A browser would silently nest the rest of the file in one that is left open."""
    text = path.read_text("utf-8")
    assert text.count("{") == text.count("}")


def test_no_dataclass_of_the_rules_does_more_than_set_its_fields():
    """`rules.copies.replace` relies on it."""
    for file in PACKAGE.glob("rules/**/*.py"):
        assert not re.search(r"__post_init__|slots=True|init=False", file.read_text("utf-8")), file
