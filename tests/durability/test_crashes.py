"""Kills, rival writers and a disk that says no, all with real processes and real files."""

import multiprocessing
import random
import signal
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

import athas_widgets as aw
from athas_widgets.files.campaigns import adopt_campaign
from tests.durability import writers

pytestmark = pytest.mark.slow

processes = multiprocessing.get_context("forkserver")
processes.set_forkserver_preload([writers.__name__])


@pytest.fixture
def path():
    # Not under tmp_path, which another user cannot enter.
    with TemporaryDirectory() as folder:
        with aw.Campaign.create(path := Path(folder, "tyr.athas"), seed=7) as campaign:
            campaign.add_member("Korgan")
        yield path


def start(work, *arguments, **more):
    """Gives the process, and the pipe that it is handed as its next argument."""
    ours, theirs = processes.Pipe(duplex=False)
    process = processes.Process(target=work, args=(*arguments, theirs), kwargs=more, daemon=True)
    process.start()
    theirs.close()
    return process, ours


def all_sent(process, pipe):
    sent = []
    with pipe, suppress(EOFError):
        while True:
            sent.append(pipe.recv())
    process.join()
    return sent


def saved_numbers(path):
    """From the journal, having checked that the state is what they add up to."""
    with aw.Campaign.open(path) as campaign:
        numbers = [entry.arguments["coins"] for entry in campaign.journal[2:]]
        korgan = campaign.party["Korgan"]
    assert korgan.food == korgan.coins == sum(numbers)
    return numbers


def test_200_kills_in_mid_write_lose_nothing_acknowledged_and_leave_nothing_half_done(path):
    journal, chance = Path(f"{path}-journal"), random.Random(7)
    saved, mid_write = [], 0
    for _ in range(2000):
        process, pipe = start(writers.keep_adding, path, range(len(saved) + 1, 10**6))
        # After one whole write, so that any journal seen from here on is this process's.
        acknowledged = [pipe.recv()]
        while not journal.exists():
            assert process.is_alive()
        for _ in range(chance.randrange(2 ** chance.randrange(9))):
            journal.exists()
        process.kill()
        acknowledged += all_sent(process, pipe)
        # SQLite's journal is there only between a transaction's first write and its commit.
        mid_write += journal.exists()
        before, saved = saved, saved_numbers(path)
        # The last command may have been saved in the moment before it could be acknowledged.
        assert saved in (before + acknowledged, [*before, *acknowledged, acknowledged[-1] + 1])
        if mid_write == 200:
            break
    assert mid_write == 200
    adopt_campaign(path.read_bytes(), path.with_name("every state is sound.athas"))


def test_a_death_with_half_a_page_written_is_rolled_back(path):
    with aw.Campaign.open(path) as campaign:
        for number in range(1, 101):
            writers.add(campaign, number)
    process, pipe = start(writers.die_as_the_file_grows, path, range(101, 1000))
    acknowledged = all_sent(process, pipe)
    assert process.exitcode == -signal.SIGXFSZ
    assert path.stat().st_size % 4096 == 100
    assert saved_numbers(path) == [*range(1, 101), *acknowledged]


def test_eight_processes_writing_at_once_lose_nothing(path):
    together = processes.Barrier(8)
    shares = [range(1 + 25 * n, 26 + 25 * n) for n in range(8)]
    started = [start(writers.keep_adding, path, share, start=together) for share in shares]
    assert [all_sent(*each) for each in started] == [list(share) for share in shares]
    saved = saved_numbers(path)
    assert sorted(saved) == list(range(1, 201))
    assert all([n for n in saved if n in share] == list(share) for share in shares)


def test_a_disk_that_takes_no_more_gives_a_message_and_the_last_good_state(path):
    ((last, message, coins),) = all_sent(*start(writers.add_until_refused, path, 1, "no room"))
    assert message == "The disk refused a read or write, so “tyr.athas” was not changed."
    assert saved_numbers(path) == list(range(1, last + 1))
    assert coins == sum(range(1, last + 1))


@pytest.mark.parametrize(("folder", "file"), [(0o555, 0o666), (0o777, 0o444)])
def test_a_read_only_folder_or_file_gives_a_message_and_the_last_good_state(path, folder, file):
    with aw.Campaign.open(path) as campaign:
        writers.add(campaign, 1)
    before = path.read_bytes()
    path.chmod(file)
    path.parent.chmod(folder)
    ((last, message, coins),) = all_sent(*start(writers.add_until_refused, path, 2, "read-only"))
    assert (last, coins) == (1, 1)
    assert "read-only" in message
    assert path.read_bytes() == before


@pytest.mark.parametrize("capped", [False, True])
def test_play_goes_on_once_there_is_room_again(path, capped):
    with aw.Campaign.open(path) as campaign:
        database = campaign.repo.database
        if capped:
            campaign.repo.cap_size(30_000)
        else:
            database.pragma("max_page_count = 7")  # SQLite then reports a full disk.
        with pytest.raises(aw.AthasError, match="limit of 0.03 MB" if capped else "disk is full"):
            for number in range(1, 500):
                writers.add(campaign, number)
        assert path.stat().st_size <= 30_000
        assert campaign.party["Korgan"].coins == sum(range(number))
        database.pragma("max_page_count = 1000")
        writers.add(campaign, number)
    assert saved_numbers(path) == list(range(1, number + 1))
