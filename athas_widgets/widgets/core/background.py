"""Long work on a thread of its own, which newer work supersedes."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from IPython.core.getipython import get_ipython

StopCheck = Callable[[], None]
"""A function that work calls often, which raises once the work is no longer wanted."""
_BATCH_SECONDS = 60


class _Superseded(BaseException):
    """Stops work that is no longer wanted.

    Not an `Exception`, so that work which catches its own faults lets this through.
    """


def _after_a_batch_cell(then: Callable[[], None]) -> None:
    """Call `then` after the cell, if it runs under `nbconvert --execute`.

    That saves the widgets as they are when the last cell ends.
    """
    shell: Any = get_ipython()
    request = shell.kernel.get_parent() if hasattr(shell, "kernel") else {}
    # A runner takes no input. Nor does Voilà, but its page stays to see the work done.
    if request.get("content", {}).get("allow_stdin", True) or "VOILA_KERNEL_ID" in os.environ:
        return

    def once() -> None:
        shell.events.unregister("post_execute", once)
        then()

    shell.events.register("post_execute", once)


class LatestJob:
    """Runs one piece of work at a time, and only ever the latest."""

    def __init__(self) -> None:
        self._latest: threading.Thread | None = None
        self._turn = threading.Lock()

    def start(self, work: Callable[[StopCheck], None]) -> None:
        def check() -> None:
            if self._latest is not thread:
                raise _Superseded

        def run() -> None:
            with self._turn, suppress(_Superseded):
                check()
                work(check)

        self._latest = thread = threading.Thread(target=run, name="athas errand", daemon=True)
        thread.start()
        _after_a_batch_cell(lambda: thread.join(_BATCH_SECONDS))

    def stop(self) -> None:
        self._latest = None

    def wait(self, timeout: float | None = None) -> None:
        while (thread := self._latest) and thread.is_alive():
            thread.join(timeout)
            if timeout is not None and thread is self._latest:
                return
