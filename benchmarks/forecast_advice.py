"""Times advice beside another copy of the project, on parties drawn from fresh seeds.

Run it with `python -m benchmarks.forecast_advice FOLDER`, where the folder is a checkout of an
earlier release. Each copy works in a process of its own, and they take each case in turn.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

import athas_widgets as aw

RACES = ("human", "human", "elf", "dwarf", "mul", "halfling", "half-giant", "thri-kreen")
ROUGH = {"weather_table": "Tablelands", "guide": "M0", "ground": "stony barrens"}
CASES = {
    "Advice": ({}, {}),
    "Advice, with a budget": ({}, {"budget": 300}),
    "Advice, weather and a guide": (ROUGH, {}),
    "Advice, budget, weather and a guide": (ROUGH, {"budget": 300}),
}
SHARED_KINDS = (
    {"effect": "source", "of": "food"},
    {"effect": "more miles"},
    {"effect": "source", "of": "water"},
)


def made_up(rules, seed):
    """Six members and a way, which mean the same to every release."""
    rng, c = random.Random(seed), aw.Campaign.create(None, rules, seed=seed)
    for n in range(6):
        race = "kank" if n == 5 and rng.random() < 0.6 else rng.choice(RACES)
        sheet = {"survival": rng.randint(0, 5), "gear_lb": rng.randint(0, 30), "food": 8}
        sheet = sheet if rules == "5e" else {"endurance": rng.randint(4, 9)}
        c.add_member(f"M{n}", race=race, water=rng.randint(2, 7), **sheet)
    c.set_conditions(forage_water=rng.choice(["none", "very little", "limited"]))
    if rules == "5e":
        c.set_conditions(forage_food=rng.choice(["none", "limited", "limited"]))
    legs = [{"miles": rng.randint(30, 80), "oasis": rng.random() < 0.5}]
    return c, [*legs, {"miles": rng.randint(30, 80)}]


def gifted(members, kinds):
    """Each with a feature of their own."""
    c = aw.Campaign.create(None, "5e", seed=1)
    for n in range(members):
        effect = kinds[n % len(kinds)] | {"amount": 1 + n % 2}
        c.define("feature", f"Gift {n}", effects=[effect])
        c.add_member(f"M{n}", water=4, food=8)
        c.add_feature(f"M{n}", f"Gift {n}")
    return c


def timed(work):
    began = time.process_time()
    result = work()
    return time.process_time() - began, result


def answer(case, rules, seed):
    c, legs = made_up(rules, seed)
    plan, wish = CASES[case]
    with c:
        seconds, advice = timed(lambda: c.packing_advice(legs=legs, **plan, **wish))
        least = advice.minimum.pounds if advice.minimum and advice.minimum.reaches else 0
        mishaps = [odds.all_arrive for odds in (advice.if_late, advice.if_dry) if odds]
        found = [advice.chance, advice.fit, min(mishaps), advice.reaches, advice.days or 0]
        found += [advice.cost, advice.pounds, least, sum(x.reaches for x in advice.remedies)]
        return [seconds, seconds + timed(lambda: advice.curve)[0], *map(float, found)]


def work():
    for rules in ("5e", "saga"):
        answer("Advice", rules, 0)
    for line in sys.stdin:
        print(json.dumps(answer(*json.loads(line))), flush=True)


def compare(folder, seeds, verbose):
    def start(root):
        worker = subprocess.Popen(
            [sys.executable, "-P", __file__, "--work"], stdin=subprocess.PIPE, text=True,
            stdout=subprocess.PIPE, env=os.environ | {"PYTHONPATH": str(root)},
        )  # fmt: skip
        return stack.enter_context(worker)

    def ask(worker, *question):
        print(json.dumps(question), file=worker.stdin, flush=True)
        return json.loads(worker.stdout.readline())

    found = defaultdict(list)
    with ExitStack() as stack:
        workers = [start(root) for root in (folder.resolve(), Path(__file__).parents[1])]
        for seed in seeds:
            for rules, case in ((rules, case) for rules in ("5e", "saga") for case in CASES):
                found[rules, case].append(
                    pair := [ask(each, case, rules, seed) for each in workers]
                )
                for figures in pair if verbose else ():
                    print(f"{seed} {rules:4} {case:36}", *(f"{x:8.3f}" for x in figures))
    print("CPU seconds there and here. Times as fast: all, least, most, and all with the curve.")
    print("Last, the most by which any answer's odds are lower here.")
    for (rules, case), pairs in found.items():
        old, new = (statistics.mean(pair[n][0] for pair in pairs) for n in (0, 1))
        each = [theirs[0] / ours[0] for theirs, ours in pairs]
        lost = [max(theirs[n] - ours[n] for theirs, ours in pairs) for n in (2, 3)]
        charted = sum(theirs[1] for theirs, _ in pairs) / sum(ours[1] for _, ours in pairs)
        print(
            f"{rules:4} {case:36} {old:5.2f} {new:5.2f}  {old / new:3.1f}× {min(each):3.1f}× "
            f"{max(each):3.1f}× {charted:3.1f}×  arrive {lost[0]:.3f}, fit {lost[1]:.3f}"
        )


def alternatives(seeds):
    print("CPU seconds for advice and for alternatives, a day into the way (target: no longer):")
    for rules in ("5e", "saga"):
        for name, plan in (("", {}), (", weather and a guide", ROUGH)):
            pairs = []
            for seed in seeds:
                c, legs = made_up(rules, seed)
                with c:
                    c.place_group(random.Random(seed).choice(["Tyr", "Altaruk", "Gulg", "Raam"]))
                    miles = sum(leg["miles"] for leg in legs)
                    way = min(
                        (c.find_route(c.whereabouts, to) for to in ("Urik", "Nibenay", "Balic")),
                        key=lambda way, miles=miles: abs(way.miles - miles),
                    )
                    c.start_route(legs=[{"to": way.legs[-1].to, "across": True}], **plan)
                    c.end_day()
                    pairs.append([timed(ask)[0] for ask in (c.packing_advice, c.alternatives)])
            advice, ours = map(statistics.mean, zip(*pairs, strict=True))
            worst = max(ours / advice for advice, ours in pairs)
            print(
                f"{rules + name:28} {advice:5.2f} {ours:5.2f}  {ours / advice:4.2f}",
                f"at worst {worst:4.2f}",
            )


def features():
    print("16 members with a feature each, as so many times 4 (target 12):")
    for name, kinds in (("sources", SHARED_KINDS[2:]), ("sources and miles", SHARED_KINDS)):
        few, many = (
            min(
                timed(lambda c=c: c.forecast(miles=131, weather_table="Tablelands"))[0]
                for _ in range(3)
            )
            for c in (gifted(members, kinds) for members in (4, 16))
        )
        print(f"{name:28} {few:5.2f} {many:5.2f}  {many / few:4.1f}×")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", help="another copy of the project")
    parser.add_argument("--seeds", type=int, nargs="+", default=random.sample(range(10**6), 8))
    parser.add_argument("--verbose", action="store_true", help="print each answer's figures")
    parser.add_argument("--work", action="store_true", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.work:
        return work()
    print(f"Seeds {given.seeds}. Load average {os.getloadavg()[0]:.1f}.")
    if given.folder:
        compare(given.folder, given.seeds, given.verbose)
    alternatives(given.seeds)
    return features()


if __name__ == "__main__":
    main()
