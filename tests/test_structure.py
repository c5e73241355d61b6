"""The shape that docs/architecture.md describes."""

import ast
import re
from collections import defaultdict

import grimp

from athas_widgets.widgets.core.assets import PACKAGE
from tools.templates import style_faults, template_faults

SHARED_CLASS_NAMES = {
    "HouseRules",  # The docs name both the widget and each rule set's dataclass.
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


def test_no_two_classes_share_a_name_but_the_two_rule_sets_counterparts():
    owners = defaultdict(list)
    for file in PACKAGE.rglob("*.py"):
        ruleset = {"dnd5e", "saga"} & set(file.relative_to(PACKAGE).parts)
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.ClassDef):
                owners[node.name].append(min(ruleset, default="shared"))
    repeated = {
        name for name, of in owners.items() if len(of) > 1 and sorted(of) != ["dnd5e", "saga"]
    }
    assert repeated == SHARED_CLASS_NAMES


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
