"""An almanac costs time and memory in step with its size, or is refused at once."""

import multiprocessing
import sys
import tomllib
from concurrent.futures import ProcessPoolExecutor

import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import athas_widgets as aw
from athas_widgets.engine import limits
from athas_widgets.files.toml_shape import check_shape

ROOM = limits.ALMANAC_BYTES - 100
MOST_SECONDS, MOST_MB = 20, 250


def import_under_caps(file):
    import resource

    campaign = aw.Campaign.create(file.with_suffix(".athas"))
    almanac = aw.Almanac(campaign)
    memory = psutil.Process().memory_info().vms + MOST_MB * limits.MB
    resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
    try:
        campaign.import_almanac(file)
        almanac.do_show(section="table", open="table/t0")
        return f"Imported {len(aw.Campaign.open(campaign.path).world.articles)}"
    except aw.AthasError as error:
        return str(error)


def filled(line, start=""):
    """As many of the line as fit in a file, each with its own number."""
    lines, size = [start], len(start)
    while size <= ROOM:
        lines.append(line.replace("%", str(len(lines))) + "\n")
        size += len(lines[-1])
    return "".join(lines[:-1])


def tables(number, row):
    rows = ",".join(f"{{roll={face},{row}}}" for face in range(1, 101))
    return "".join(f"[table.t{n}]\ndie=100\nrows=[{rows}]\n" for n in range(number))


ACCENTS = "a" + "\u0301" * (ROOM // 5) + "\u0316" * (ROOM // 5)
RUNS = "effects=[" + '{effect="run"},' * 12 + "]"
SHAPES = {
    "a dotted key": (lambda: "a" + ".a" * (ROOM // 2) + "=1", "over 6 parts"),
    "a quoted key": (lambda: "a" + """ . "\\"=" . ','""" * (ROOM // 15) + "=1", "over 6 parts"),
    "a key in a table": (lambda: "a={a" + ".a" * (ROOM // 2) + "=1}", "over 6 parts"),
    "a heading": (lambda: filled("b%=1", "[a" + ".a" * 999 + "]\n"), "over 6 parts"),
    "many headings": (lambda: filled("[%.a.a.a.a.a]"), "more headings"),
    "many dotted keys": (lambda: filled("%.a.a.a.a.a=[]"), "more headings"),
    "all the dots allowed": (
        lambda: filled("%=[]", "".join(f"a{n}.a.a.a.a.a=[]\n" for n in range(16_000))),
        "limit of 300",
    ),
    "many lists": (lambda: filled("%=[]"), "must be under a heading"),
    "a list of tables": (lambda: filled("[[table]]"), "must be under a heading"),
    "inline tables": (lambda: filled("{a={b={}}},", "a=[") + "]", "must be under a heading"),
    "nested lists": (lambda: "a=" + "[" * ROOM, "nested too deeply"),
    "nested tables": (lambda: "a=" + "{a.a.a.a.a=" * 300 + "1" + "}" * 300, "nested too deeply"),
    "a number": (lambda: "[ground.a]\nway_dc=" + "9" * ROOM, "too long"),
    "hexadecimal": (lambda: "[ground]\na=0x" + "f" * ROOM, "too long"),
    "decimals": (lambda: "[ground.a]\nway_dc=1." + "1_" * (ROOM // 2) + "1", "too long"),
    "an exponent": (lambda: "[ground.a]\nway_dc=1e999999999", "must be a number"),
    "open quotes": (lambda: '"\\' * (ROOM // 2), "not TOML"),
    "accents in a section": (lambda: f'["{ACCENTS}".a]', "no section"),
    "accents in a key": (lambda: f'[ground.a]\n"{ACCENTS}"=1', "there is no"),
    "accents in a value": (lambda: f'[ground.a]\nterrain="{ACCENTS}"', "must be one of"),
    "many articles": (lambda: filled("%={}", "[weather]\n"), "limit of 300"),
    "many rows": (lambda: tables(280, 'text="a"'), "Imported 280"),
    "many effects": (lambda: tables(18, RUNS), "Imported 18"),
    "more than can be exported": (lambda: tables(48, RUNS), "limit of 1 MB"),
}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces a cap on memory.")
@pytest.mark.parametrize("shape", SHAPES)
def test_under_a_cap_on_time_and_memory(tmp_path, monkeypatch, shape):
    make, said = SHAPES[shape]
    (file := tmp_path / "mine.toml").write_text(make(), "utf-8")
    # Each further arena would set aside address space that counts against the cap.
    monkeypatch.setenv("MALLOC_ARENA_MAX", "1")
    # Each shape gets a new process, forked from one that has done the importing.
    forks = multiprocessing.get_context("forkserver")
    forks.set_forkserver_preload([__name__, aw.Almanac.__module__, "athas_widgets.dnd5e.ruleset"])
    with ProcessPoolExecutor(1, forks) as process:
        assert said in process.submit(import_under_caps, file).result()


PIECES = ['"', "'", '"""', "'''", "\\", "\\\\", '\\"', "#", "\n", "a", "." * 7, "[" * 13]


@settings(max_examples=1000)
@given(st.sampled_from(PIECES[:4]), st.lists(st.sampled_from(PIECES), max_size=4).map("".join))
def test_a_string_ends_where_the_parser_ends_it(accepted, quote, inside):
    """So no text is taken for a key, and no key hides behind text."""
    line = f"a = {quote}{inside}{quote}\n"
    try:
        tomllib.loads(line)
    except tomllib.TOMLDecodeError:
        return
    accepted.append(True)
    check_shape(line)
    with pytest.raises(ValueError, match="over 6 parts"):
        check_shape(line + "b.b.b.b.b.b.b = 1")
