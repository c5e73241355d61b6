"""Telling widgets that a campaign has changed, whichever process changed it."""

import sys
import threading
from collections.abc import Callable

from ..rules.errors import AthasError
from .entries import Head

POLL_SECONDS = 0.05


class Watch:
    """Tells its listeners when the campaign changes.

    Listeners are called under the campaign's lock, so an old state never overdraws a new one.
    """

    def __init__(self, lock: threading.RLock, head: Callable[[], Head], *, polls: bool) -> None:
        self._lock, self._head, self._polls = lock, head, polls
        self._listeners: list[Callable[[], None]] = []
        self._told: Head | str | None = None
        """The state that listeners last drew, or the trouble that they last showed."""
        self._stopped = threading.Event()
        self.is_telling = False
        """Listeners are drawing a state that has just been looked up."""

    def listen(self, listener: Callable[[], None]) -> None:
        with self._lock:
            if not self._listeners:
                self._told, self._stopped = self._look(), threading.Event()
                if self._polls:
                    threading.Thread(target=self._poll, args=[self._stopped], daemon=True).start()
            self._listeners.append(listener)

    def ignore(self, listener: Callable[[], None]) -> None:
        with self._lock:
            self._listeners = [other for other in self._listeners if other != listener]
            if not self._listeners:
                self.stop()

    def stop(self) -> None:
        self._listeners = []
        self._stopped.set()

    def _look(self) -> Head | str:
        try:
            return self._head()
        except AthasError as error:
            return sys.intern(str(error))

    def check(self) -> None:
        with self._lock:
            if self._listeners and (seen := self._look()) is not self._told:
                self._told, was_telling = seen, self.is_telling
                self.is_telling = isinstance(seen, Head)
                try:
                    for listener in list(self._listeners):
                        listener()
                finally:
                    self.is_telling = was_telling

    def _poll(self, stopped: threading.Event) -> None:
        while not stopped.wait(POLL_SECONDS):
            self.check()
