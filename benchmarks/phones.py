"""Six phones opening at once, and one that wakes after ten minutes."""

import os
import time
from contextlib import ExitStack
from functools import partial

from benchmarks.load import PLAYERS, address, seats
from benchmarks.parties import party
from benchmarks.stopwatch import alternate, settle
from benchmarks.targets import row, stock
from tests.browser import servers

ASLEEP_SECONDS = 600

# Each page notes when the text is first painted, on the clock that all of them share.
_NOTE = """(text) => new MutationObserver((_, watcher) => {
    if (![...document.querySelectorAll("button, h2")].some((x) => x.textContent === text)) return;
    watcher.disconnect();
    requestAnimationFrame(() => { window.painted = Date.now() });
}).observe(document, {subtree: true, childList: true, characterData: true})"""
_GO_AT = "([address, at]) => void setTimeout(() => { location = address }, at - Date.now())"


def _all_at_once(browser, addresses, button, sites):
    """Milliseconds until the last can be used, each with an empty cache."""
    with ExitStack() as stack:
        contexts = [
            stack.enter_context(browser.new_context(viewport=servers.PHONE)) for _ in addresses
        ]
        pages = [context.new_page() for context in contexts]
        for page in pages:
            page.add_init_script(f"({_NOTE})({button!r})")
        settle(*sites)
        at = time.time() * 1000 + 500
        for page, link in zip(pages, addresses, strict=True):
            page.evaluate(_GO_AT, [link, at])
        time.sleep(1)
        last = max(
            p.wait_for_function("window.painted", timeout=180_000).json_value() for p in pages
        )
        for page in pages:
            page.goto("about:blank")
        return last - at


def opening(browser, folder, seed):
    os.environ["ATHAS_HOME"] = str(folder / "home")
    preheated = ("--preheat_kernel=True", f"--pool_size={PLAYERS}")
    with (
        party(folder / "phones.athas", "5e", PLAYERS, seed) as campaign,
        servers.athas(folder / "home", "open", campaign.path) as ours,
        stock(folder, "w.Button(description='End day')", *preheated) as theirs,
    ):
        links = [address(ours, seat) for seat in seats(campaign)]
        times = alternate(
            3,
            partial(_all_at_once, browser, links, "Forage for food", (ours, theirs)),
            partial(_all_at_once, browser, [theirs.origin] * PLAYERS, "End day", (ours, theirs)),
        )
    yield row("Six phones opening at once", *times, "six buttons, preheated", "5 times")


def waking(browser, folder, seed):
    """The page is frozen, and wakes with a socket that looks open and is dead."""
    os.environ["ATHAS_HOME"] = str(folder / "home")
    with (
        party(folder / "asleep.athas", "5e", PLAYERS, seed) as campaign,
        servers.athas(folder / "home", "open", campaign.path) as server,
        browser.new_context(viewport=servers.PHONE) as context,
    ):
        page, far_ends = context.new_page(), []
        page.route_web_socket("**/socket", lambda near: far_ends.append(near.connect_to_server()))
        page.goto(address(server, seats(campaign)[0]))
        page.get_by_role("heading", name="Day 1").wait_for()
        page.evaluate(_NOTE, "Day 2")
        page.evaluate("window.ticks = 0; setInterval(() => ticks++, 1000)")
        # Headless Chromium ignores a request to freeze a page, so its debugger stops it.
        debugger = context.new_cdp_session(page)
        debugger.send("Debugger.enable")
        debugger.send("Debugger.pause")
        far_ends[0].on_message(lambda _: None)
        page.wait_for_timeout(ASLEEP_SECONDS * 1000)
        campaign.end_day()
        page.wait_for_timeout(1000)
        woken = time.time() * 1000
        debugger.send("Debugger.disable")
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        assert page.evaluate("ticks") < 10, "The page did not sleep."
        # A reload would lose the watcher, and this would never end.
        took = page.wait_for_function("window.painted", polling=50).json_value() - woken
    yield (
        "A phone woken after ten minutes, until it is current",
        f"{took:,.0f} ms",
        "",
        "",
        "1 second",
    )
