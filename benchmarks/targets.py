"""The dashboards beside stock widgets under plain Voilà, and a long campaign beside a new one."""

import random
import shutil
from contextlib import ExitStack
from itertools import count
from pathlib import Path

import athas_widgets as aw
from athas_widgets.files.campaigns import adopt_campaign
from benchmarks import stopwatch
from benchmarks.parties import live_from_packs, party, with_crews
from benchmarks.stopwatch import alternate, settle
from tests.browser import servers
from tests.browser.pages import kernel_of
from tests.browser.servers import LAPTOP

SHEET = "[...document.querySelectorAll('button')].some((b) => b.textContent === 'End day')"
ODDS = "document.querySelector('.verdict')"
PREHEATED = ("--preheat_kernel=True", "--pool_size=1")


def charts(number):
    return f"document.querySelectorAll('.vega-embed:has(.marks)').length >= {number}"


def stock(folder, code, *options):
    shutil.copy(Path(__file__).with_name("baselines") / "stock_dashboard.py", folder)
    servers.write_notebook(folder / "stock.ipynb", f"from stock_dashboard import *\n{code}")
    return servers.plain_voila(folder / "home", folder / "stock.ipynb", *options)


def open_page(browser, stack, address, ready=SHEET):
    page = stack.enter_context(browser.new_context(viewport=LAPTOP)).new_page()
    page.goto(address)
    page.wait_for_function(ready, timeout=120_000)
    return page


def row(measure, ours, theirs, baseline, target, *, faster=True):
    ratio = f"{theirs / ours:.1f} times as fast" if faster else f"{ours / theirs:.2f} times"
    return measure, f"{ours:,.0f} ms", f"{theirs:,.0f} ms, {baseline}", ratio, target


def click_end_day(page, text):
    page.bring_to_front()
    page.wait_for_timeout(300)
    return stopwatch.end_day(page, text)


def our_days(page, campaign, rng, *, hard):
    while True:
        live_from_packs(campaign, rng, hard=hard)
        yield click_end_day(page, f"Day {campaign.day + 1}")


def stock_days(page):
    for day in count(1):
        yield click_end_day(page, f"Day {day + 1}")


def end_day(browser, folder, seed):
    for members, crew, target in ((6, 0, 2), (40, 0, 2), (6, 34, 3)):
        with ExitStack() as stack:
            campaign = stack.enter_context(
                party(folder / f"day{members}-{crew}.athas", "5e", members, seed)
            )
            if crew:
                with_crews(campaign, seed)
            ours = stack.enter_context(servers.athas(folder / "home", "open", campaign.path))
            theirs = stack.enter_context(stock(folder, f"sheet({members + crew})"))
            pages = (
                open_page(browser, stack, ours.address),
                open_page(browser, stack, theirs.origin),
            )
            settle(ours, theirs)

            rng, their_days = random.Random(seed), stock_days(pages[1])
            for hard, which in ((False, ""), (True, ", a hard day")):
                days = our_days(pages[0], campaign, rng, hard=hard)
                times = alternate(25, days.__next__, their_days.__next__)
                measure = f"End day, {members} members{f' and {crew} crew' * bool(crew)}{which}"
                yield row(measure, *times, "stock sheet", f"{target} times")


def opening(browser, folder, seed):
    with party(folder / "open.athas", "5e", 6, seed) as campaign:
        path = campaign.path
    with servers.athas(folder / "home", "open", path) as ours:

        def beside(tab, ready, theirs, their_ready):
            def visit(address, condition):
                settle(ours, theirs)
                return stopwatch.opening(browser, address, condition, LAPTOP)

            address = ours.address.replace("#", f"?tab={tab}#")
            with theirs:
                # Once untimed: the chart library is built on an installation's first use.
                visit(address, ready)
                return alternate(
                    5, lambda: visit(address, ready), lambda: visit(theirs.origin, their_ready)
                )

        button = stock(folder, "w.Button(description='End day')", *PREHEATED)
        times = beside("Play", SHEET, button, SHEET)
        measure = "Opening until the sheet can be used"
        yield row(measure, *times, "one button, preheated", "1.25 times", faster=False)
        times = beside("Plan", ODDS, stock(folder, "charts(1)"), charts(1))
        yield row("Opening until the odds are shown", *times, "a stock chart", "2 times")


def long_campaign(browser, folder, seed, long):
    with ExitStack() as stack:
        new = stack.enter_context(party(folder / "new.athas", "5e", 6, seed))
        new.forage_all()
        new.end_day()
        paths = long, new.path
        sites = [stack.enter_context(servers.athas(folder / "home", "open", p)) for p in paths]

        def visit(site):
            settle(*sites)
            return stopwatch.opening(browser, site.address, SHEET, LAPTOP)

        def rows(where, steps, **others):
            for label, pair in {**others, "End day": steps[0::2], "Undo": steps[1::2]}.items():
                measure = f"{label} after 20,000 commands, {where}"
                ratio = f"{pair[0] / pair[1]:.2f} times"
                yield (
                    measure,
                    f"{pair[0]:,.1f} ms",
                    f"{pair[1]:,.1f} ms, new campaign",
                    ratio,
                    "1.5 times",
                )

        opens = alternate(3, *(lambda site=site: visit(site) for site in sites))
        pages = [open_page(browser, stack, site.address) for site in sites]
        settle(*sites)
        clicks = [
            lambda page=page, name=name: stopwatch.command(page, name, {})
            for page in pages
            for name in ("end_day", "undo")
        ]
        yield from rows("Voilà", alternate(25, *clicks), Open=opens)

    [opened] = alternate(25, lambda: stopwatch.timed(lambda: aw.Campaign.open(long).close()))
    yield "Open after 20,000 commands, Python", f"{opened:,.1f} ms", "", "", "100 ms"
    with aw.Campaign.open(paths[0]) as old, aw.Campaign.open(paths[1]) as young:
        calls = [old.end_day, old.undo, young.end_day, young.undo]
        yield from rows("Python", alternate(25, *(lambda c=c: stopwatch.timed(c) for c in calls)))
    with aw.Campaign.open(long) as old:
        files = (folder / f"backup{n}.athas" for n in count())
        data = old.export_campaign(next(files)).read_bytes()
        times = alternate(
            5,
            lambda: stopwatch.timed(lambda: adopt_campaign(data, next(files))),
            lambda: stopwatch.timed(lambda: old.export_campaign(next(files))),
        )
    yield row("Restoring their backup", *times, "exporting it", "30 times", faster=False)
    yield "File after 20,000 commands", f"{long.stat().st_size / 1e6:.1f} MB", "", "", "40 MB"


def memory(browser, folder, seed):
    with ExitStack() as stack:
        campaign = stack.enter_context(party(folder / "memory.athas", "5e", 6, seed))
        server = stack.enter_context(servers.athas(folder / "home", "open", campaign.path))
        page, sizes = open_page(browser, stack, server.address), {}
        for click in range(1, 2001):
            stopwatch.command(
                page, ("forage_all", "end_day", "undo", "end_day")[(click - 1) % 4], {}
            )
            if click in (100, 2000):
                sizes[click] = server.kernel(kernel_of(page)).memory_info().rss / 1e6
    growth = f"{sizes[2000] / sizes[100] - 1:+.1%}"
    yield (
        "Kernel memory after 2,000 clicks",
        f"{sizes[2000]:.0f} MB",
        f"{sizes[100]:.0f} MB, after 100",
        growth,
        "+10%",
    )
