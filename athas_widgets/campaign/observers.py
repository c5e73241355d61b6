"""Telling a program's callbacks of each new outcome."""

import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from ..rules.errors import AthasError
from ..storage.repository import Repository
from .calls import Outcome

log = logging.getLogger("athas_widgets")
Callback = Callable[[Outcome], object]


class Observers:
    def __init__(self, repo: Repository) -> None:
        self._repo, self._seen, self._telling = repo, 0, False
        self._callbacks: list[Callback] = []
        self._untold: deque[Outcome] = deque()

    def add(self, callback: Callback) -> None:
        if not callable(callback):
            raise AthasError("Give a function that takes an outcome.")
        with self._repo.lock:
            if not self._callbacks:
                self._repo.watch.listen(self._look)
                with self._repo.reading() as store:
                    self._seen = store.newest_id()
            if callback not in self._callbacks:
                self._callbacks.append(callback)

    def remove(self, callback: Callback) -> None:
        with self._repo.lock:
            if callback not in self._callbacks:
                raise AthasError("That callback is not observing this campaign.")
            self._callbacks = [other for other in self._callbacks if other != callback]
            if not self._callbacks:
                self._repo.watch.ignore(self._look)

    def _look(self) -> None:
        # While the file is out of reach there is nothing new to tell.
        with suppress(AthasError), self._repo.reading() as store:
            new = store.done_since(self._seen, store.head_id())
            self._seen = max([self._seen, *(entry.id for entry in new)])
            self._untold += (Outcome.of(entry, self._repo.rules) for entry in new)
        # A callback may issue a command, whose outcome then waits its turn.
        if not self._telling:
            self._telling = True
            try:
                self._tell()
            finally:
                self._telling = False

    def _tell(self) -> None:
        while self._untold:
            outcome = self._untold.popleft()
            for callback in list(self._callbacks):
                try:
                    callback(outcome)
                except Exception:
                    log.exception("A callback failed on %s, which is saved", outcome.command)
