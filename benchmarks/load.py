"""Twenty tables, each a GM and six phones, on one `athas host`."""

import os
import time
from contextlib import ExitStack
from statistics import median

import psutil

from athas_widgets.access import keys
from athas_widgets.access.keys import Grant
from benchmarks import stopwatch
from benchmarks.parties import party
from tests.browser import servers
from tests.browser.pages import kernel_of

TABLES, PLAYERS, DAYS = 20, 6, 4

# Each page notes when it first paints each day, on the clock that all of them share.
_WATCH = """() => {
    window.days = {};
    new MutationObserver(() => {
        const headings = [...document.querySelectorAll("header :is(h1, h2)")];
        const day = headings.map((one) => one.textContent).join(" ").match(/Day (\\d+)/)[1];
        if (day in days) return;
        days[day] = 0;
        requestAnimationFrame(() => { days[day] = Date.now() });
    }).observe(document.querySelector("header"), {subtree: true, characterData: true});
}"""
_CLICK_AT = """([name, at]) => void setTimeout(() => {
    window.clicked = Date.now();
    [...document.querySelectorAll("button")].find((button) => button.textContent === name).click();
}, at - Date.now())"""


def _click_together(pages, name):
    at = time.time() * 1000 + 200 + 25 * len(pages)
    for page in pages:
        page.evaluate(_CLICK_AT, [name, at])
    time.sleep(max(0, at / 1000 - time.time()))


def _end_day(tables, day):
    """For each table, the milliseconds until the GM's page shows it and until the last player's."""
    _click_together([pages[0] for pages in tables], "End day")
    time.sleep(0.5)
    for pages in tables:
        shown = [page.wait_for_function(f"days[{day}]").json_value() for page in pages]
        clicked = pages[0].evaluate("clicked")
        yield shown[0] - clicked, max(shown[1:]) - clicked


def address(server, grant):
    page = "gm_screen" if grant.role == "gm" else "player"
    return f"{server.origin}/voila/render/{page}.ipynb#key={keys.issue(grant)}"


def seats(campaign):
    return [Grant("player", campaign.path, m.id) for m in campaign.world.members[:PLAYERS]]


def _resident(server):
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


def rows(browser, folder, seed):
    os.environ["ATHAS_HOME"] = str(folder / "hosted")
    with ExitStack() as stack:
        server = stack.enter_context(servers.athas(folder / "hosted", "host"))
        campaigns = [
            stack.enter_context(party(folder / f"table{n}.athas", "5e", PLAYERS, seed + n))
            for n in range(TABLES)
        ]

        def visit(grant):
            size = servers.PHONE if grant.member else servers.LAPTOP
            page = stack.enter_context(browser.new_context(viewport=size)).new_page()
            page.goto(address(server, grant))
            page.get_by_role("heading", name="Day 1").wait_for(timeout=120_000)
            page.evaluate(_WATCH)
            return page

        tables = [[visit(Grant("gm", campaign.path))] for campaign in campaigns]
        without_phones = _resident(server)
        for pages, campaign in zip(tables, campaigns, strict=True):
            pages += map(visit, seats(campaign))
        stopwatch.settle(server)

        alone, together = [], []
        for day in range(2, 2 + DAYS, 2):
            _click_together([page for pages in tables for page in pages[1:]], "Forage for food")
            for pages in tables:
                for page in pages[1:]:
                    page.get_by_text("has already looked for food").wait_for(timeout=120_000)
            time.sleep(1)
            together += _end_day(tables, day)
            for pages in tables:
                alone += _end_day([pages], day + 1)

        saved = sum(e.command in ("forage", "end_day") for c in campaigns for e in c.journal)
        sent = TABLES * (DAYS + PLAYERS * DAYS // 2)
        a_phone = (_resident(server) - without_phones) / (TABLES * PLAYERS)
        kernels = [server.kernel(kernel_of(pages[0])) for pages in tables]
        sizes = [kernel.memory_info().rss / 1e6 for kernel in kernels]
        busy = [psutil.Process(server.process.pid), *kernels]
        before = sum(sum(process.cpu_times()[:2]) for process in busy)
        time.sleep(10)
        idle = (sum(sum(process.cpu_times()[:2]) for process in busy) - before) / 10 / TABLES

    yield f"{TABLES} tables of {PLAYERS} phones", "Measured", "Target"
    yield "Commands saved", f"{saved} of {sent}", "all"
    yield "Server memory for a phone", f"{a_phone:.2f} MB", "5 MB"
    yield (
        "A GM's kernel, resident",
        f"{median(sizes):.0f} MB; largest {max(sizes):.0f} MB",
        "130 MB",
    )
    for how, times in (("a table at a time", alone), ("all in the same instant", together)):
        own, last = (median(column) for column in zip(*times, strict=True))
        target = f"{own + 100:.0f} ms" if times is alone else ""
        yield (
            f"End day on the last phone, {how}",
            f"{last:.0f} ms; the GM's own {own:.0f} ms",
            target,
        )
    yield "An idle table, with its share of the server", f"{idle:.2%} of a core", "next to none"
