"""The tabs beside release b0580cc, where the game, the map and the planner were pages."""

import os
import subprocess
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from shutil import unpack_archive
from statistics import median
from unittest.mock import patch

import psutil

from benchmarks import stopwatch
from benchmarks.stopwatch import alternate, settle
from benchmarks.targets import SHEET, open_page, row
from tests.browser import servers
from tests.browser.servers import LAPTOP

RELEASE = "b0580cc"
# Each tab's page in that release, and what shows that it can be used.
PAGES = {
    "Map": ("map", ".aw-map .place"),
    "Plan": ("journey", ".verdict"),
    "Play": ("gm_screen", ".aw-camp .preview"),
}


def serve(source, folder, seed):
    """The ready party, as the code at `source` makes and serves it."""
    folder.mkdir()
    make = f"import athas_widgets as aw; aw.Campaign.demo('5e', 'c.athas', seed={seed}).close()"
    with patch.dict(os.environ, PYTHONPATH=str(source)):
        subprocess.run([sys.executable, "-c", make], cwd=folder, check=True)
        return servers.athas(folder / "home", "open", folder / "c.athas")


def megabytes(server):
    processes = psutil.Process(server.process.pid), *server.kernels()
    return sum(process.memory_info().rss for process in processes) / 1e6


def beside_pages(browser, folder, seed):
    root, archive = Path(__file__).parents[1], folder / "release.tar"
    subprocess.run(["git", "archive", "-o", archive, RELEASE], cwd=root, check=True)
    unpack_archive(archive, folder / "release")
    with (
        serve(root, folder / "tabs", seed) as ours,
        serve(folder / "release", folder / "pages", seed) as theirs,
    ):
        settle(ours, theirs)
        now, then = megabytes(ours), megabytes(theirs)
        yield (
            "Idle",
            f"{now:.0f} MB",
            f"{then:.0f} MB, {RELEASE}",
            f"{now / then:.2f} times",
            "0.67",
        )

        def load(server, name="Play"):
            settle(ours, theirs)
            notebook, ready = PAGES[name]
            address = server.address.replace("gm_screen", notebook)
            return stopwatch.opening(browser, address, f"document.querySelector('{ready}')", LAPTOP)

        times = alternate(7, partial(load, ours), partial(load, theirs))
        yield row("Opening the dashboard", *times, RELEASE, "1 time", faster=False)

        first, again, loads = ({name: [] for name in PAGES} for _ in range(3))
        for _ in range(5):
            with ExitStack() as stack:
                page = open_page(browser, stack, ours.address, SHEET)
                for taken in (first, again):
                    for name, (_, ready) in PAGES.items():
                        settle(ours, theirs)
                        taken[name].append(stopwatch.tab(page, name, ready))
                    # So that no tab is as it was left.
                    stopwatch.command(page, "end_day", {})
                page.goto("about:blank")
            for name in PAGES:
                loads[name].append(load(theirs, name))
    for name in PAGES:
        then = median(loads[name]), f"its page at {RELEASE}"
        if name != "Play":
            yield row(f"Opening the {name} tab", median(first[name]), *then, "2 times")
        yield row(f"Going back to {name}", median(again[name]), *then, "10 times")
