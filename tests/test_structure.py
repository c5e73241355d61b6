"""The shape that docs/architecture.md describes."""

import re

import grimp

from athas_widgets.widgets.core.assets import PACKAGE
from tools.templates import style_faults, template_faults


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


def test_the_lint_finds_a_call_to_the_rules_a_long_line_and_an_open_rule():
    text = "{{ ui.get('a') }}{{ world.load(1) }}\n{{ march() }}\n" + "x" * 121
    assert sorted(template_faults(text)) == [
        (1, "calls load"),
        (2, "calls march"),
        (3, "is longer than 120 letters"),
    ]
    assert [len(list(style_faults(css))) for css in ("a { b: c }", "a { b: c")] == [0, 1]


def test_no_dataclass_of_the_rules_does_more_than_set_its_fields():
    """`rules.copies.replace` relies on it."""
    for file in PACKAGE.glob("rules/**/*.py"):
        assert not re.search(r"__post_init__|slots=True|init=False", file.read_text("utf-8")), file
