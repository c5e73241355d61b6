"""Systems that the tests cannot run on, tried with those systems' values."""

import os
import resource
import runpy
import shutil
import signal
import sqlite3
import subprocess
import sys
import tomllib
from contextlib import closing as closed
from http.client import HTTPConnection
from importlib.metadata import distributions, packages_distributions
from pathlib import Path, PureWindowsPath

import grimp
import pytest
from bs4 import BeautifulSoup
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import athas_widgets as aw
from athas_widgets.storage.database import address_of
from athas_widgets.widgets.core.assets import PACKAGE
from tests.browser.servers import BIN, athas

ROOT = Path(__file__).parent.parent
WINDOWS_ON_ARM = "aarch64-pc-windows-msvc"
SYSTEMS = [
    f"{processor}-{system}"
    for processor in ("x86_64", "aarch64")
    for system in ("pc-windows-msvc", "apple-darwin", "unknown-linux-gnu")
]


@pytest.mark.registry
@pytest.mark.parametrize("system", SYSTEMS)
def test_the_pins_need_no_compiler(system):
    pins = {line.split()[0] for line in (ROOT / "constraints.txt").read_text().splitlines()}
    # PyYAML has no wheel for Python 3.11 on Windows on ARM.
    for minor in range(12 if system == WINDOWS_ON_ARM else 11, 15):
        command = [BIN / "uv", "pip", "compile", "pyproject.toml", "-c", "constraints.txt"]
        command += ["--only-binary=:all:", "--no-header", "--no-annotate", "--no-python-downloads"]
        command += [f"--python-platform={system}", f"--python-version=3.{minor}"]
        chosen = subprocess.check_output(command, cwd=ROOT, text=True)
        assert set(chosen.split()) <= pins
        assert ("vl-convert-python==" in chosen) == (system != WINDOWS_ON_ARM)


def test_the_pins_record_no_download_address():
    assert "://" not in (ROOT / "constraints.txt").read_text("utf-8")
    assert '"resolved"' not in (ROOT / "package-lock.json").read_text("utf-8")


@pytest.mark.slow
def test_jupyterlabs_own_scripts_run_from_the_checkout():
    """Node reads our package.json for every script under it, which includes those in .venv."""
    subprocess.run([BIN / "jlpm", "--version"], check=True, cwd=ROOT)


def test_every_package_that_is_imported_has_a_floor():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    floored = {need.name for need in map(Requirement, listed) if ">=" in str(need.specifier)}
    graph = grimp.build_graph("athas_widgets", include_external_packages=True, cache_dir=None)
    imported = {module.partition(".")[0] for module in graph.modules}
    imported -= {"athas_widgets", *sys.stdlib_module_names}
    installed = packages_distributions()
    needed = {canonicalize_name(name) for module in imported for name in installed.get(module, [])}
    assert len(needed) > 20
    assert needed - floored == set()


@pytest.mark.parametrize(
    "path",
    [
        r"\\nas\games\tyr.athas",
        r"\\?\UNC\nas\games\tyr.athas",
        r"C:\Users\Zoë\100% #1 & more\tyr.athas",
    ],
)
def test_sqlite_is_given_a_windows_path_as_it_is(path, tmp_path, monkeypatch):
    """Here the whole path is one file's name, which SQLite finds only if no letter has changed."""
    monkeypatch.chdir(tmp_path)
    aw.Campaign.create("made.athas", rules="saga").close()
    Path("made.athas").rename(path)
    with closed(sqlite3.connect(address_of(PureWindowsPath(path)), uri=True)) as sql:
        assert sql.execute("SELECT rules FROM campaign").fetchall() == [("saga",)]


def test_every_installed_file_is_within_windows_longest_path(monkeypatch):
    monkeypatch.setenv("LOCALAPPDATA", r"C:\Users\twenty-letters-long\AppData\Local")
    place_for = runpy.run_path(str(ROOT / "scripts" / "setup_env.py"))["place_for"]
    files = (file for package in distributions() for file in package.files or ())
    inside = (
        str(file).replace("../", "") if ".." in file.parts else f"Lib/site-packages/{file}"
        for file in files
    )
    longest = max(inside, key=len)
    roots = [PureWindowsPath("C:/", "x" * letters) for letters in range(1, 180)]
    assert max(len(str(place_for(root) / longest)) for root in roots) < 260
    assert len(set(map(place_for, roots))) == len(roots)
    assert place_for(roots[60]) == roots[60] / ".venv"


APP = """
import signal, sys, time
signal.signal(signal.SIGINT, lambda *_: (time.sleep(0.5), print("Ended"), sys.exit()))
print("Serving", flush=True)
time.sleep(60)
"""


def test_ctrl_c_on_windows_lets_the_app_end_by_itself(tmp_path):
    """A console sends Ctrl+C to every program in it, as `killpg` does here."""
    shutil.copy(ROOT / "scripts" / "run", tmp_path)
    (tmp_path / "setup_env.py").write_text(
        "import pathlib, sys\nBIN = pathlib.Path(__file__).parent\n"
        "def install(): sys.platform = 'win32'"
    )
    (app := tmp_path / "athas").write_text(f"#!{sys.executable}{APP}")
    app.chmod(0o700)
    piped = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen([sys.executable, tmp_path / "run"], process_group=0, **piped) as run:
        assert run.stdout.readline() == "Serving\n"
        os.killpg(run.pid, signal.SIGINT)
        assert (run.stdout.read(), run.wait()) == ("Ended\n", 0)


@pytest.mark.slow
def test_the_server_is_not_held_to_macos_256_open_files(home, closing):
    usual = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, usual[1]))
    try:
        server = closing(athas(home, "host"))
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, usual)
    for _ in range(300):
        visitor = closing(HTTPConnection(server.origin.removeprefix("http://"), timeout=30))
        visitor.request("GET", "/nowhere")
        assert visitor.getresponse().status == 404


def test_a_file_picker_names_no_ending_that_ios_would_grey_out(c, closing):
    def named(widget):
        closing(widget).table.connect("", "")
        return BeautifulSoup(widget.html, "html.parser").find(type="file")["accept"]

    assert named(aw.StartPage(aw.Table())) == named(aw.Almanac(c)) == ""
    assert ".pdf" in named(aw.Files(c))


def test_no_colour_needs_ios_17_5():
    styled = [*PACKAGE.rglob("*.css"), *PACKAGE.rglob("*.html")]
    assert len(styled) > 50
    assert [path for path in styled if "light-dark(" in path.read_text("utf-8")] == []
