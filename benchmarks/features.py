"""Each feature through Python, JupyterLab and Voilà, for small, large and very long campaigns."""

import shutil
from contextlib import contextmanager
from functools import partial
from itertools import count

import nbformat

import athas_widgets as aw
from athas_widgets.app import notebooks
from benchmarks import stopwatch
from benchmarks.parties import commands, party
from benchmarks.targets import SHEET
from tests.browser import servers
from tests.browser.pages import open_tab

ROUNDS = 3
AS_ATHAS_LAB = "--ServerApp.kernel_websocket_connection_class=athas_widgets.app.sockets.Prompt"
ROSTER = "Name,Race,Strength\n" + "".join(f"Hireling {n},kank,7\n" for n in range(6))
_numbers = count(1)


class InPython:
    def __init__(self, campaign, folder):
        self._campaign, self._folder = campaign, folder

    def command(self, name, arguments):
        return stopwatch.timed(lambda: getattr(self._campaign, name)(**arguments))

    def strike_out(self, entry):
        return stopwatch.timed(lambda: self._campaign.amend(entry, strike=True))

    def import_roster(self):
        (roster := self._folder / "party.csv").write_text(ROSTER)
        return stopwatch.timed(lambda: self._campaign.import_members(roster))

    def export(self, what):
        return self.command(f"export_{what}", {"path": self._folder / f"export{next(_numbers)}"})

    def search(self):
        return self.command("find_entries", {"words": "dust horizon"})

    def recap(self):
        return self.export("recap")

    def charts(self):
        return stopwatch.timed(lambda: [self._campaign.chart(of) for of in ("water", "health")])

    def more(self, outcome):
        return stopwatch.timed(lambda: str(outcome))

    def odds(self):
        return self.command("forecast", {"seed": next(_numbers)})

    def advice(self):
        return self.command("packing_advice", {"seed": next(_numbers)})

    def alternatives(self):
        return self.command("alternatives", {"seed": next(_numbers)})


class OnPage:
    def __init__(self, page, server):
        self._page, self._server, self._steps = page, server, partial(stopwatch.steps, page)

    def command(self, name, arguments):
        return stopwatch.command(self._page, name, arguments)

    def strike_out(self, entry):
        preview = {"do": "propose", "args": {"entry": entry, "strike": True}}
        return self._steps(".aw-chronicle", preview, {"do": "keep"})

    def import_roster(self):
        open_tab(self._page, "Set up")
        return self._steps(".aw-files", {"file": ROSTER}, {"do": "import"})

    def export(self, what):
        open_tab(self._page, "Set up")
        return self._steps(".aw-files", {"do": "download", "args": {"what": what}})

    def search(self):
        open_tab(self._page, "Play")
        return self._steps(".aw-chronicle", {"do": "search", "args": {"words": "dust horizon"}})

    def recap(self):
        return self._steps(".aw-chronicle", {"do": "recap"})

    def _open_and_close(self, name, value, ready):
        took = self._steps(".aw-chronicle", {"do": "show", "args": {name: value}}, ready=ready)
        self._steps(".aw-chronicle", {"do": "show", "args": {name: ""}})
        return took

    def charts(self):
        self._page.locator(".aw-chronicle").scroll_into_view_if_needed()
        return self._open_and_close("charts", "yes", "[data-chart]:last-child svg")

    def more(self, outcome):
        return self._open_and_close("entry", outcome.id, "[data-do=propose]")

    def _plan_again(self, ready):
        open_tab(self._page, "Plan")
        stopwatch.settle(self._server)
        change = {"do": "plan", "args": {"seed": next(_numbers)}}
        return self._steps(".aw-journey-planner", change, ready=ready)

    def odds(self):
        return self._plan_again(".odds[aria-busy=false] .verdict")

    def advice(self):
        return self._plan_again(".advice[aria-busy=false] .loads")

    def alternatives(self):
        return self._plan_again(".alternatives[aria-busy=false] li")


@contextmanager
def in_python(campaign, browser, folder):
    yield InPython(campaign, folder)


@contextmanager
def _on_page(browser, server, go):
    with server, browser.new_context(viewport=servers.LAPTOP) as context:
        page = context.new_page()

        go(page)
        page.wait_for_function(SHEET, timeout=600_000)
        stopwatch.settle(server)
        yield OnPage(page, server)


def in_voila(campaign, browser, folder):
    server = servers.athas(folder / "home", "open", campaign.path)
    return _on_page(browser, server, lambda page: page.goto(server.address))


def in_jupyterlab(campaign, browser, folder):
    """The dashboards' own notebooks, on the campaign's file."""
    lab = servers.jupyterlab(folder / "home", folder, more=[AS_ATHAS_LAB])

    def go(page):
        notebook = campaign.repo.rules.dashboard
        code = nbformat.read(notebooks.FOLDER / notebook, 4).cells[0].source
        code = code.replace("aw.Table(", f"aw.Campaign.open({str(campaign.path)!r}) or (")
        # Given a campaign and not a Table, a widget refuses the other rule set.
        code = code.replace(
            "aw.ForageRoller(table), aw.DeckDrawer(table)", "aw.ForageRoller(table)"
        )
        servers.write_notebook(folder / notebook, code)
        servers.run_in_lab(page, lab, notebook)

    return _on_page(browser, lab, go)


def _times(campaign, through):
    undo = partial(through.command, "undo", {})
    for label, command in commands(campaign).items():
        done, undone = stopwatch.alternate(ROUNDS, partial(through.command, *command), undo)
        yield label, done
        if label == "End day":
            yield "Undo", undone
    note = campaign.note("A slip.").id
    for _ in range(3):
        campaign.end_day()
    for label, measures in {
        "Amend an entry of three days ago": (partial(through.strike_out, note), undo),
        "Import a roster of six": (through.import_roster, undo),
        "Export the campaign": (partial(through.export, "campaign"),),
        "Export the chronicle": (partial(through.export, "chronicle"),),
        "Search the chronicle": (through.search,),
        "Export a recap": (through.recap,),
        "Draw the charts": (through.charts,),
    }.items():
        yield label, stopwatch.alternate(3, *measures)[0]
    year = campaign.pass_days(365, town=True)
    yield "More, on 365 days in town", stopwatch.alternate(3, partial(through.more, year))[0]
    campaign.undo()
    campaign.start_route("Tyr to Urik")
    campaign.remove_source("Caravan")
    yield "The odds of Tyr to Urik", stopwatch.alternate(3, through.odds)[0]
    yield "What to pack for it", stopwatch.alternate(1, through.advice)[0]
    campaign.end_day()
    yield "What to do, a day out", stopwatch.alternate(1, through.alternatives)[0]
    for _ in range(7):
        campaign.undo()


def _column(campaign, browser, folder):
    times = {}
    if campaign.rules == "5e":
        campaign.damage("Walker 0", 1)  # A short rest is refused to the unhurt.
    for interface in (in_python, in_jupyterlab, in_voila):
        with interface(campaign, browser, folder) as through:
            for label, ms in _times(campaign, through):
                times.setdefault(label, []).append(f"{ms:,.0f}")
    return {label: " / ".join(three) for label, three in times.items()}


def rows(browser, folder, seed, long):
    yield "Python / JupyterLab / Voilà, ms", "6 members", "40", "6, after 20,000 commands"
    for rules in ("5e", "saga"):
        campaigns = [party(folder / f"{rules}-{n}.athas", rules, n, seed) for n in (6, 40)]
        if rules == "5e":
            campaigns.append(aw.Campaign.open(shutil.copy(long, folder / "long-copy.athas")))
        columns = []
        for campaign in campaigns:
            with campaign:
                columns.append(_column(campaign, browser, folder))
        for label in columns[0]:
            cells = [column[label] for column in columns] + [""] * (3 - len(columns))
            yield f"{label} ({campaign.repo.rules.title})", *cells
