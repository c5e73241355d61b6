"""Long work on a thread of its own, which newer work supersedes."""

import threading
from collections.abc import Callable
from contextlib import suppress

Check = Callable[[], None]
"""Work calls it often. It raises once the work is no longer wanted."""


class _Superseded(BaseException):
    """Not an `Exception`, so that work which catches its own faults lets this through."""


class LatestJob:
    """Runs one piece of work at a time, and only ever the latest."""

    def __init__(self) -> None:
        self._latest: threading.Thread | None = None
        self._turn = threading.Lock()

    def start(self, work: Callable[[Check], None]) -> None:
        def check() -> None:
            if self._latest is not thread:
                raise _Superseded

        def run() -> None:
            with self._turn, suppress(_Superseded):
                check()
                work(check)

        self._latest = thread = threading.Thread(target=run, name="athas errand", daemon=True)
        thread.start()

    def stop(self) -> None:
        self._latest = None

    def wait(self, timeout: float | None = None) -> None:
        while (thread := self._latest) and thread.is_alive():
            thread.join(timeout)
            if timeout is not None and thread is self._latest:
                return
