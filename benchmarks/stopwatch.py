"""Timing in Python, and from a click to its paint in the page."""

import time
from statistics import median

import psutil

_PAINTED = """const painted = () => new Promise((done) => requestAnimationFrame(() => {
    const channel = new MessageChannel();
    channel.port1.onmessage = done;
    channel.port2.postMessage(0);
}));"""

_END_DAY = f"""async (text) => {{
    {_PAINTED}
    const shown = () => document.body.textContent.includes(text);
    const buttons = [...document.querySelectorAll("button")];
    const button = buttons.find((one) => one.textContent === "End day");
    const changed = new Promise((done) => {{
        const watcher = new MutationObserver(() => shown() && (watcher.disconnect(), done()));
        watcher.observe(document.body, {{subtree: true, childList: true, characterData: true}});
    }});
    const start = performance.now();
    button.click();
    await changed;
    await painted();
    return performance.now() - start;
}}"""

_STEPS = f"""async ([panel, steps, ready]) => {{
    {_PAINTED}
    const root = document.querySelector(panel).closest(".aw");
    const start = performance.now();
    for (const {{file, args, ...sends}} of steps) {{
        if (file) {{
            const [input, chosen] = [root.querySelector("[type=file]"), new DataTransfer()];
            chosen.items.add(new File([file], "party.csv"));
            input.files = chosen.files;
            input.dispatchEvent(new Event("change", {{bubbles: true}}));
            while ("sending" in root.dataset) await new Promise((done) => setTimeout(done));
            continue;
        }}
        const button = Object.assign(document.createElement("button"), {{type: "button"}});
        Object.assign(button.dataset, sends, {{args: JSON.stringify(args ?? {{}})}});
        root.append(button);
        button.click();
        button.remove();
        await Promise.all([...athasLines.values()].map((line) => line.queue));
    }}
    do await painted(); while (!root.querySelector(ready));
    const took = performance.now() - start;
    const refusal = document.querySelector(".aw-refusal");
    if (refusal) throw new Error(refusal.textContent);
    return took;
}}"""


_TAB = f"""async ([name, ready]) => {{
    {_PAINTED}
    const tab = document.querySelector(`[role=tab][data-key="${{name}}"]`);
    const page = document.getElementById(tab.getAttribute("aria-controls"));
    const start = performance.now();
    tab.click();
    do await painted(); while (!page.querySelector(ready)?.checkVisibility());
    return performance.now() - start;
}}"""


def tab(page, name, ready):
    """Milliseconds from clicking a tab until `ready` is painted in it."""
    return page.evaluate(_TAB, [name, ready])


def timed(call):
    start = time.perf_counter()
    call()
    return (time.perf_counter() - start) * 1000


def end_day(page, text):
    """Milliseconds from clicking End day until `text` is painted."""
    return page.evaluate(_END_DAY, text)


def command(page, name, arguments):
    return steps(page, ".aw-panel", {"command": name, "args": arguments})


def steps(page, panel, *clicks, ready="*"):
    """Milliseconds from the first click in a panel until the last one's answer is painted.

    Each is a `command` or a `do` with its `args`, or the text of a `file` to choose.
    """
    return page.evaluate(_STEPS, [panel, list(clicks), ready])


def opening(browser, address, ready, viewport):
    """Milliseconds from asking for a page, with an empty cache, until `ready` holds in it."""
    with browser.new_context(viewport=viewport) as context:
        page = context.new_page()
        page.goto(address, wait_until="commit")
        found = page.wait_for_function(f"({ready}) && performance.now()", timeout=180_000)
        took = found.json_value()
        page.goto("about:blank")
        return took


def settle(*servers):
    """Wait until these servers' kernels have finished starting."""
    time.sleep(1.5)

    def used():
        kernels = [kernel for server in servers for kernel in server.kernels()]
        return sum(sum(kernel.cpu_times()[:2]) for kernel in kernels if kernel.is_running())

    for _ in range(120):
        try:
            before = used()
            time.sleep(0.5)
            if abs(used() - before) < 0.05:
                return
        except psutil.NoSuchProcess:
            continue


def alternate(rounds, *measures):
    """The median of each, taken turn about so that all meet the same load."""
    return [
        median(column)
        for column in zip(*([m() for m in measures] for _ in range(rounds)), strict=True)
    ]


def table(*rows):
    print()
    for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
