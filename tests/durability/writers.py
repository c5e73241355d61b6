"""What the tests' other processes do. Importing this loads all that a command needs."""

import os
import resource
import signal

import athas_widgets as aw

with aw.Campaign.demo("5e") as _warm:
    _warm.add_supplies("Korgan", food=1)


def add(campaign, number):
    """One command that changes two things, and whose entry says which it was."""
    campaign.add_supplies("Korgan", food=number, coins=number)


def keep_adding(path, numbers, acknowledge, start=None):
    with aw.Campaign.open(path) as campaign:
        if start:
            start.wait()
        for number in numbers:
            add(campaign, number)
            acknowledge.send(number)


def limit_files_to(size, *, fatal):
    """The kernel then refuses any write past `size`, or kills the process in the middle of it."""
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL if fatal else signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def die_as_the_file_grows(path, numbers, acknowledge):
    limit_files_to(path.stat().st_size + 100, fatal=True)
    keep_adding(path, numbers, acknowledge)


def add_until_refused(path, first, hindrance, report):
    """Reports the last number saved, the refusal, and the coins that it then sees."""
    if hindrance == "no room":
        limit_files_to(path.stat().st_size, fatal=False)
    elif os.getuid() == 0:
        os.setuid(65534)  # No folder is read-only to root.
    with aw.Campaign.open(path) as campaign:
        for number in range(first, first + 500):
            try:
                add(campaign, number)
            except aw.AthasError as error:
                report.send((number - 1, str(error), campaign.party["Korgan"].coins))
                return
