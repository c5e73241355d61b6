"""Each way of installing, into a clean environment outside the checkout."""

import json
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

import athas_widgets as aw
from tests.browser import servers
from tests.browser.pages import end_day, on_day, panel, plan, press

ROOT = Path(__file__).parents[2]
GIT = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]


def run(*command, cwd=None):
    subprocess.run([str(part) for part in command], check=True, cwd=cwd)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree, as a repository of its own."""
    copy = tmp_path_factory.mktemp("repository")
    listed = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listed, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Copy"]):
        run(*GIT, *step, cwd=copy)
    return copy


@pytest.fixture
def install(tmp_path):
    """Gives the folder of the new environment's commands. uv does what pip would, faster."""

    def into_new_environment(*what, cwd=None):
        run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "env")
        python = tmp_path / "env" / "bin" / "python"
        run(servers.BIN / "uv", "pip", "install", "-q", "--python", python, *what, cwd=cwd)
        return python.parent

    yield into_new_environment
    shutil.rmtree(tmp_path / "env", ignore_errors=True)


@pytest.mark.registry
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_main_job_runs(source, repository, install, tmp_path, serve, page):
    if source == "wheel":
        run(servers.BIN / "uv", "build", "-q", "--out-dir", tmp_path / "dist", repository)
    what = next((tmp_path / "dist").glob("*.whl"), f"git+{repository.as_uri()}")
    page.goto(serve(bin=install(what, "-c", ROOT / "constraints.txt")).address)
    press(page, "Ready party: D&D", exact=False)
    press(page, "Forage for all")
    end_day(page, 5)
    plan(page, "Charts")
    expect(page.locator(".aw svg.marks, .aw canvas").first).to_be_visible(timeout=120_000)


@pytest.mark.registry
def test_the_first_crossings_lines_start_keep_and_upgrade_it(
    repository, home, serve, page, tmp_path, monkeypatch
):
    origin, commands = tmp_path / "origin", tmp_path / "bin"
    run("git", "clone", "-q", repository, origin)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("UV_PYTHON_DOWNLOADS", "never")
    monkeypatch.setenv("UV_TOOL_DIR", str(tmp_path / "tools"))
    monkeypatch.setenv("UV_TOOL_BIN_DIR", str(commands))

    def as_typed(line):
        program, *words = line.replace("URL", origin.as_uri()).split()
        at = 0 if program == "uvx" else 2
        return [servers.BIN / program, *words[:at], "--python", sys.executable, *words[at:]]

    def commit(mark):
        """A commit with the same version number, which `--version` tells apart."""
        with (origin / "athas_widgets" / "version.py").open("a") as file:
            file.write(f'__version__ += "+{mark}"\n')
        run(*GIT, "commit", "-qam", mark, cwd=origin)

    def version(*command):
        return subprocess.check_output([*command, "--version"], cwd=tmp_path, text=True).strip()

    written = (ROOT / "docs/gm/first-crossing.md").read_text("utf-8")
    start, keep, upgrade = map(as_typed, re.findall(r"```sh\n(.*)\n```", written))
    number = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]

    assert version(*start) == f"Athas Widgets {number}"
    options = ["--no-browser", "--port", servers.free_port()]
    with servers.Server([*start, *options], home, cwd=tmp_path) as server:
        page.goto(server.address)
        press(page, "Ready party: D&D", exact=False)
        press(page, "Forage for all")
        end_day(page, 5)
        page.goto("about:blank")
    commit("second")
    assert version(*start).endswith("+second")

    run(*keep, cwd=tmp_path)
    commit("third")
    assert version(commands / "athas").endswith("+second")
    run(*upgrade, cwd=tmp_path)
    assert version(commands / "athas").endswith("+third")

    origin.rename(tmp_path / "out of reach")
    page.goto(serve(bin=commands).address)
    page.get_by_role("link", name="day 5").click()
    end_day(page, 6)


@pytest.mark.registry
def test_what_binder_does(
    repository, install, home, closing, new_page, tmp_path, snap, monkeypatch
):
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://binder.example/")
    assert (repository / "binder" / "runtime.txt").read_text().strip() == "python-3.11"
    commands = install("-r", "binder/requirements.txt", cwd=repository)
    lab = closing(servers.jupyterlab(home, repository, "/user/someone/", commands))
    links = set(re.findall(r"\?urlpath=([\w/.]+)", (ROOT / "README.md").read_text()))
    assert "lab/tree/notebooks/tour.ipynb" in links
    page = new_page(strict=False)
    for dashboard in ("narrator", "gm_screen"):
        link = f"voila/render/notebooks/{dashboard}.ipynb"
        assert link in links
        page.goto(lab.address + link)
        on_day(page, 4)
        expect(page.get_by_text("Binder keeps nothing")).to_be_visible()
        end_day(page, 5)
        page.reload()
        on_day(page, 5)
    snap(page, "binder")
    with page.expect_download() as download:
        press(page, "Download this campaign")
    download.value.save_as(tmp_path / "kept.athas")
    with aw.Campaign.open(tmp_path / "kept.athas") as kept:
        assert kept.day == 5
    plan(page, "Charts")
    on_day(page, 5)
    expect(page.locator(".aw svg.marks, .aw canvas").first).to_be_visible(timeout=120_000)


def test_a_download_opens_from_the_start_page(shared, demo, page, tmp_path):
    (tmp_path / "notes.athas").write_text("Not a campaign")
    page.goto(shared.address)
    page.locator("input[type=file]").set_input_files(tmp_path / "notes.athas")
    expect(page.get_by_role("alert")).to_contain_text("not an Athas campaign")
    page.locator("input[type=file]").set_input_files(demo("saga").path)
    expect(panel(page, "Fate Deck")).to_contain_text("Pile 61")


def test_athas_lab_opens_the_gms_own_copies(home, closing, new_page):
    (home / "notebooks").mkdir(parents=True)
    (home / "notebooks" / "narrator.ipynb").write_text("mine")
    (home / "JUPYTER_CONFIG_DIR").mkdir()
    settings = {
        "ServerApp": {"allow_root": True},
        "LabApp": {"news_url": None, "check_for_updates_class": "jupyterlab.NeverCheckForUpdate"},
    }
    (home / "JUPYTER_CONFIG_DIR" / "jupyter_server_config.json").write_text(json.dumps(settings))
    lab = closing(servers.athas(home, "lab"))
    page = new_page(strict=False)
    page.goto(lab.address.replace("localhost", "127.0.0.1"))
    expect(page.get_by_role("heading", name="A tour of Athas Widgets").first).to_be_visible()
    assert (home / "notebooks" / "gm_screen.ipynb").exists()
    assert (home / "notebooks" / "narrator.ipynb").read_text() == "mine"
