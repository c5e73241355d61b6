"""Prints the figures of docs/performance.md: `python -m benchmarks [PART ...] [--seed N]`."""

import argparse
import random
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks import features, load, phones, tabs, targets
from benchmarks.parties import party, play_on
from benchmarks.stopwatch import table
from tests.browser.servers import launch_chromium

PARTS = ("day", "tabs", "opening", "long", "memory", "phones", "waking", "features", "load")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default all")
parser.add_argument("--seed", type=int, default=random.randrange(10**6))
given = parser.parse_args()
parts, seed = given.parts or PARTS, given.seed
if unknown := set(parts) - set(PARTS):
    parser.error(f"there is no part {min(unknown)}")
print(f"Seed {seed}")

with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
    folder, browser = Path(scratch), launch_chromium(playwright)
    long = folder / "long.athas"
    if {"long", "features"} & set(parts):
        with party(long, "5e", 6, seed) as campaign:
            play_on(campaign, 20_000, seed)
    measures = {
        "day": targets.end_day(browser, folder, seed),
        "tabs": tabs.beside_pages(browser, folder, seed),
        "opening": targets.opening(browser, folder, seed),
        "long": targets.long_campaign(browser, folder, seed, long),
        "phones": phones.opening(browser, folder, seed),
        "waking": phones.waking(browser, folder, seed),
        "memory": targets.memory(browser, folder, seed),
    }
    if rows := [row for part in parts for row in measures.get(part, ())]:
        table(("Measure", "Athas Widgets", "Baseline", "Ratio", "Target"), *rows)
    if "features" in parts:
        table(*features.rows(browser, folder, seed, long))
    if "load" in parts:
        table(*load.rows(browser, folder, seed))
