"""Each feature through Python, JupyterLab and Voilà, for small, large and very long campaigns."""

import shutil
from contextlib import ExitStack, contextmanager
from functools import partial

import nbformat

import athas_widgets as aw
from athas_widgets.app import notebooks
from benchmarks import stopwatch
from benchmarks.parties import features, party
from benchmarks.targets import SHEET, open_page
from tests.browser import servers

ROUNDS = 5
AS_ATHAS_LAB = "--ServerApp.kernel_websocket_connection_class=athas_widgets.app.sockets.Prompt"


@contextmanager
def in_python(campaign, browser, folder):
    def run(name, arguments):
        return stopwatch.timed(lambda: getattr(campaign, name)(**arguments))

    yield run


@contextmanager
def in_voila(campaign, browser, folder):
    with ExitStack() as stack:
        server = stack.enter_context(servers.athas(folder / "home", "open", campaign.path))
        page = open_page(browser, stack, server.address)
        stopwatch.settle(server)
        yield partial(stopwatch.command, page)


@contextmanager
def in_jupyterlab(campaign, browser, folder):
    """The dashboard's own notebook, on the campaign's file."""
    dashboard = nbformat.read(notebooks.FOLDER / campaign.keeper.rules.dashboard, 4)
    opened = f"aw.Campaign.open({str(campaign.path)!r})"
    code = dashboard.cells[0].source.replace(f'aw.Table("{campaign.rules}")', opened)
    servers.write_notebook(folder / "lab.ipynb", code)
    with (
        servers.jupyterlab(folder / "home", folder, more=[AS_ATHAS_LAB]) as lab,
        browser.new_context(viewport=servers.LAPTOP) as context,
    ):
        page = context.new_page()
        servers.run_in_lab(page, lab, "lab.ipynb")
        page.wait_for_function(SHEET, timeout=120_000)
        stopwatch.settle(lab)
        yield partial(stopwatch.command, page)


def _column(campaign, browser, folder):
    """Each feature's three times, and Undo's."""
    times = {}
    for interface in (in_python, in_jupyterlab, in_voila):
        with interface(campaign, browser, folder) as run:
            for label, command in features(campaign).items():
                done, undone = stopwatch.alternate(
                    ROUNDS, partial(run, *command), partial(run, "undo", {})
                )
                times.setdefault(label, []).append(done)
                if label == "End day":
                    times.setdefault("Undo", []).append(undone)
    return {label: " / ".join(f"{ms:.0f}" for ms in three) for label, three in times.items()}


def rows(browser, folder, seed, long):
    yield "Python / JupyterLab / Voilà, ms", "1 member", "6", "40", "6, after 20,000 commands"
    for rules in ("5e", "saga"):
        campaigns = [party(folder / f"{rules}-{n}.athas", rules, n, seed) for n in (1, 6, 40)]
        if rules == "5e":
            campaigns.append(aw.Campaign.open(shutil.copy(long, folder / "long-copy.athas")))
        columns = []
        for campaign in campaigns:
            with campaign:
                columns.append(_column(campaign, browser, folder))
        for label in columns[0]:
            cells = [column[label] for column in columns] + [""] * (4 - len(columns))
            yield f"{label} ({campaign.keeper.rules.title})", *cells
