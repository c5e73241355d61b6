"""Every notebook runs, and so does every Python example in the docs."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import nbclient
import nbformat
import pytest

import athas_widgets as aw
from tools.reference import remade

ROOT = Path(__file__).parent.parent
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def examples(page):
    return re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.slow
@pytest.mark.parametrize("notebook", NOTEBOOKS, ids=lambda path: path.name)
def test_a_notebook_runs_and_makes_no_campaign(notebook, tmp_path, home, with_charts):
    with_charts(home)
    ran = nbclient.execute(nbformat.read(notebook, 4), cwd=tmp_path)
    outputs = [output for cell in ran.cells for output in cell.get("outputs", [])]
    assert any("application/vnd.jupyter.widget-view+json" in o.get("data", {}) for o in outputs)
    assert not [o.text for o in outputs if o.get("name") == "stderr"]
    assert not list(tmp_path.rglob("*.athas"))


@pytest.mark.slow
def test_the_season_has_ups_and_downs_to_chart(closing):
    names = {}
    exec(nbformat.read(ROOT / "notebooks" / "a_season.ipynb", 4).cells[1].source, names)
    c = closing(names["c"])
    for supply in ("water", "food"):
        assert len({row[supply] for row in c.chart(supply).data["values"][-50:]}) > 20


@pytest.mark.slow
@pytest.mark.parametrize("page", [p for p in PAGES if examples(p)], ids=lambda path: path.name)
def test_a_pages_examples_run_in_order(page, tmp_path, home, with_charts):
    with_charts(home)
    code = "\n".join(examples(page))
    ran = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (0, "")


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_a_pages_links_lead_somewhere(page):
    def leads_somewhere(path, anchor):
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors(target))

    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]*)#?([^)"]*)', page.read_text("utf-8"))
    assert [link for link in links if not leads_somewhere(*link)] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [p for p in PAGES[1:] if f"({p.relative_to(ROOT).as_posix()})" not in readme] == []


def test_the_gms_pages_have_no_python():
    for page in (ROOT / "docs" / "gm").glob("*.md"):
        assert not re.search(r"```python|`(aw|c)\.\w", page.read_text("utf-8")), page.name


def test_the_changelog_has_this_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert f"\n## {version}\n" in (ROOT / "CHANGELOG.md").read_text("utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_a_pages_tables_are_those_of_the_code(page):
    assert remade(page) == page.read_text("utf-8"), "Run scripts/docs."


def test_the_docs_almanac_imports(c, tmp_path):
    (written,) = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/files.md").read_text("utf-8"), re.S)
    (file := tmp_path / "mine.toml").write_text(written, "utf-8")
    c.import_almanac(file)
    assert len(c.world.articles) == 4


def test_every_widget_has_an_example_and_a_picture():
    page = (ROOT / "docs/widgets.md").read_text("utf-8")
    entry = r"^## (\w+)\n[^`]*(?:`[^`\n]+`[^`]*)*```python\naw\.\1\(.*\n```\n\n!\[.*/\1\.webp\)"
    kinds = {name: getattr(aw, name) for name in dir(aw) if name != "Widget"}
    widgets = {n for n, k in kinds.items() if isinstance(k, type) and issubclass(k, aw.Widget)}
    assert set(re.findall(entry, page, re.MULTILINE)) == widgets
