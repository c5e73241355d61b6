"""Times the forecast beside the plain loop. Run it with `python -m benchmarks.forecast`."""

import os
import random
import statistics
import threading
import time
import tracemalloc

import athas_widgets as aw
from benchmarks.baselines import journey_loop
from benchmarks.forecast_parties import (
    REFERENCE,
    caravan,
    gifted_party,
    mixed,
    reference_party,
    weaklings,
)

ROUNDS, LOOPED = 5, 1_000


def seconds(work):
    """By the processor, and by the clock."""
    cpu, wall = time.process_time(), time.perf_counter()
    work()
    return time.process_time() - cpu, time.perf_counter() - wall


def beside_the_loop(work):
    """The median seconds; and those as so many of the loop's journeys, timed in turn with it."""
    pairs = [(seconds(work), seconds(lambda: journey_loop.survival(LOOPED))) for _ in range(ROUNDS)]
    cpu, wall = (
        statistics.median(ours[n] / loop[n] * LOOPED for ours, loop in pairs) for n in (0, 1)
    )
    return statistics.median(ours[0] for ours, _ in pairs), cpu, wall


def report(label, work, runs=0, target=""):
    taken, cpu, wall = beside_the_loop(work)
    speed = f"{runs / cpu:5.1f}× CPU {runs / wall:5.1f}× wall" if runs else ""
    print(f"{label:44} {taken:6.3f} s = {cpu:6,.0f} CPU {wall:6,.0f} wall   {speed} {target}")


def redraw(planner):
    """From a change of the plan until the new odds and their charts have gone to the page."""
    drawn = threading.Event()
    planner.observe(lambda _: drawn.set(), "_specs")

    def change():
        drawn.clear()
        planner.plan = {"seed": planner.plan.get("seed", 0) + 1}
        drawn.wait()
        planner._answer.job.stop()

    return change


def peak_megabytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main():
    print(f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores.")
    print("CPU seconds, and the journeys that the plain loop plays in the same time:")
    six, demo, saga, forty = (
        reference_party(),
        aw.Campaign.demo(),
        aw.Campaign.demo("saga"),
        caravan(),
    )

    def forecast(label, c, runs, target="", **plan):
        report(label, lambda: c.forecast(**plan, runs=runs), runs, target)

    forecast("Reference journey, 100,000 runs", six, 100_000, "(target 50×, aim 100×)", **REFERENCE)
    stormy = {**REFERENCE, "weather_table": "Tablelands"}
    forecast("  with weather and four features", gifted_party(), 100_000, "(target 30×)", **stormy)
    road = {"miles": 131, "weather_table": "Tablelands", "guide": "Sefa", "ground": "stony barrens"}
    forecast("5e demo party, weather and a guide", demo, 100_000, **road)
    forecast("SAGA demo party, weather and a guide", saga, 100_000, **road)
    report("Advice, 5e demo party, weather and a guide", lambda: demo.packing_advice(**road))
    for label, c in (("demo party", demo), ("six walkers", six), ("overloaded six", weaklings())):
        planner = aw.JourneyPlanner(c, miles=131).wait()
        report(f"Planner's odds, {label}, 131 miles", redraw(planner), target="(target 1,000)")
        planner.close()
        report(
            f"Advice, {label}, 131 miles",
            lambda c=c: c.packing_advice(miles=131),
            target="(target 4,000)",
        )
    report("Advice and remedies, demo party, 500 miles", lambda: demo.packing_advice(miles=500))
    forecast("5e demo party, 131 miles, 100,000 runs", demo, 100_000, miles=131)
    forecast("SAGA demo party, 131 miles, 100,000 runs", saga, 100_000, miles=131)
    forecast("  with an armor scene a day", saga, 100_000, miles=131, armor_scenes=1)
    forecast("Caravan of 40, 131 miles, 10,000 runs", forty, 10_000, miles=131, abundance="limited")

    print("Advice for 60 members, as so many times that for 6 (target 15):")
    for seed in random.sample(range(10_000), 4):
        for source in (False, True):
            few, many = (
                min(seconds(lambda c=c: c.packing_advice(miles=131))[0] for _ in range(2))
                for c in (mixed(members, seed, source=source) for members in (6, 60))
            )
            print(
                f"seed {seed:4}, source {source:d}: {few:5.2f} s, {many:5.2f} s, {many / few:4.1f}×"
            )

    print("Nanoseconds of CPU for each member-day, which stay level where growth is linear:")
    plenty = reference_party()
    plenty.add_source("Create Food and Water", water=9, food=9, daily=True)
    sizes = [(six, runs, 20) for runs in (100_000, 300_000, 1_000_000)]
    sizes += [(plenty, 30_000, days) for days in (20, 80, 320)]
    sizes += [(reference_party(members), 30_000, 20) for members in (6, 12, 24, 48)]
    sizes += [(reference_party(200), 10_000, 20)]
    for c, runs, days in sizes:
        plan = {**REFERENCE, "days": days, "runs": runs}
        cpu = min(seconds(lambda c=c, plan=plan: c.forecast(**plan))[0] for _ in range(2))
        each = cpu / (runs * days * len(c.party)) * 1e9
        print(f"{runs:10,} runs {days:4} days {len(c.party):3} members {each:5.0f}")
    for runs in (100_000, 1_000_000):
        peak = peak_megabytes(lambda runs=runs: six.forecast(**REFERENCE, runs=runs))
        print(f"Peak memory at {runs:,} runs: {peak:.0f} MB")


if __name__ == "__main__":
    main()
