"""The one way into a campaign: every command, undo and amendment is run and saved here."""

import secrets
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from itertools import takewhile
from numbers import Integral
from pathlib import Path
from typing import Any, Unpack

from ..access import keys
from ..engine.actors import GM, Actor
from ..engine.amendment import Correction, Replay, replay
from ..engine.commands.notes import Rename
from ..engine.journal import BEGIN, Entry, Record
from ..engine.perform import perform
from ..rules.errors import AthasError
from ..rules.turn import Chance, Turn
from ..rules.world import World
from ..ruleset import AnyRuleset
from .database import Database
from .entries import EntryStore, Head, StoryFilter
from .watch import Watch

_UNREAD = (0, 0)
"""A version that no database has."""


def new_world(rules: AnyRuleset, name: str, seed: int | None) -> World:
    # Check the seed and the name now: a bad one would be saved, and the file would not open.
    if seed is not None and not (isinstance(seed, Integral) and abs(seed) < 2**128):
        raise AthasError("The seed must be a whole number, of at most 38 digits.", "seed")
    name = Rename.read({"name": name}, rules.world_type()).name
    turn = Turn(Chance(secrets.randbits(62) if seed is None else int(seed)), 1)
    world: World = replace(rules.begin(rules.world_type(name=name), turn), chance=turn.chance)
    return world


@dataclass
class _Batch:
    """Changes that are saved in one transaction, which the first of them begins."""

    id: str | None
    transaction: ExitStack = field(default_factory=ExitStack)
    begun: bool = False
    repeats: Entry | None = None
    """The answer that this id has had already."""
    last: Entry | None = None
    undo_to: int | None = None
    """The head before its first command."""


class Repository:
    """Runs and saves one campaign's commands.

    Safe to call from any thread, and beside other processes that have the same file open.
    """

    def __init__(self, database: Database, store: EntryStore) -> None:
        self.database, self._store, self.rules = database, store, store.rules
        self.lock = threading.RLock()
        self._head: Head | None = None
        self._version = _UNREAD
        self._linked: int | None = None
        self._batch: _Batch | None = None
        self.watch = Watch(self.lock, lambda: self.head, polls=database.path is not None)

    @classmethod
    def create(cls, path: Path | None, rules: AnyRuleset, world: World) -> "Repository":
        if path:
            claim(path)
        turn = Turn(world.chance, world.day)
        turn.tell("began", rules=rules.title, change={s: world.stock(s) for s in rules.supplies})
        entry = Entry(BEGIN, world.day, str(GM), Record(facts=tuple(turn.facts)))
        try:
            database = Database(path)
            with database.transaction(write=True):
                return cls(database, EntryStore.begin(database, rules, entry, world))
        except AthasError:
            if path:
                path.unlink()
            raise

    @classmethod
    def open(cls, path: Path) -> "Repository":
        if not path.is_file():
            raise AthasError(f"There is no campaign at {path}. Campaign.create() makes one.")
        database = Database(path)
        try:
            with database.transaction(write=False):
                database.check_format()
                repo = cls(database, EntryStore(database))
                repo._latest()
        except AthasError:
            database.sql.close()
            raise
        return repo

    def fork(self) -> "Repository":
        """Make a copy in memory."""
        copy = Database(None)
        with self.reading():
            # Not `backup`, which waits for ever while a batch is being written.
            copy.sql.deserialize(self.database.sql.serialize())
        with copy.transaction(write=False):
            return Repository(copy, EntryStore(copy))

    def cap_size(self, most: int) -> None:
        """Refuse any command that would take the file past `most` bytes."""
        with self.lock:
            self.database.cap_size(most)

    def close(self) -> None:
        with self.lock:
            self.watch.stop()
            self.database.sql.close()

    @property
    def head(self) -> Head:
        """Return the latest saved state, whoever saved it."""
        with self.lock:
            # Widgets ask many times as they draw, and all should get the same answer.
            looked = self.watch.is_telling and self._version != _UNREAD
            if self._head and (looked or self._version == self.database.version):
                return self._head
            with self.reading():
                return self._latest()

    @property
    def origin(self) -> str:
        """Return an id that is the same in every copy of one campaign, and in no other."""
        return str(self.head.world.chance.seed)

    def _latest(self) -> Head:
        id, version = self._store.head_id(), self.database.version
        if not self._head or version != self._version:
            self._store.forget()
            head = self._store.head(id)
            if self._head and head.world.chance.seed != self._head.world.chance.seed:
                raise self.database.replaced()
            self._head, self._version, self._linked = head, version, None
        return self._head

    def _next_world(self, head: Head) -> World:
        """Return the head's world, with its id counter past any undone entry's or link's id."""
        if self._linked is None:
            self._linked = keys.last_linked(self.database.path) if self.database.path else 0
        last_id = max(self._store.last_id(head), self._linked)
        if last_id <= head.world.chance.last_id:
            return head.world
        return replace(head.world, chance=replace(head.world.chance, last_id=last_id))

    @contextmanager
    def reading(self) -> Iterator[EntryStore]:
        with self.lock, self.database.transaction(write=False):
            yield self._store

    def story(self, **which: Unpack[StoryFilter]) -> list[Entry]:
        """Return the journal as it now stands, newest first.

        `which` is as for `EntryStore.story`.
        """
        with self.reading() as store:
            return list(store.story(self._latest().entry.id, **which))

    @contextmanager
    def together(self, id: str | None = None) -> Iterator[None]:
        """Save the changes made inside all at once or not at all, and only then show them.

        One Undo takes them back. If `id` has been seen before, they change nothing, and each gets
        the first answer. Inside another batch, they are part of that one.
        """
        with self.lock:
            if self._batch:
                yield
                return
            batch = self._batch = _Batch(id)
            try:
                with batch.transaction:
                    yield
                    if batch.last:
                        self._check_unbroken()
                        if batch.id:
                            self._store.keep_receipt(batch.id, batch.last)
            except BaseException:
                if batch.last:
                    self._store.forget()
                    self._version = _UNREAD
                raise
            finally:
                self._batch = None
                if batch.last:
                    self.watch.check()

    def _check_unbroken(self) -> None:
        """Refuse if the transaction has already ended.

        A full disk rolls the transaction back, and a caller may have caught that refusal.
        """
        if not self.database.sql.in_transaction:
            raise AthasError("Part of that could not be saved, so none of it was.")

    def _write(
        self, change: Callable[[Head, _Batch], tuple[Head, Entry]], id: str | None = None
    ) -> Entry:
        with self.together(id):
            batch = self._batch
            assert batch
            if not batch.begun:
                batch.transaction.enter_context(self.database.transaction(write=True))
                batch.begun = True
                batch.repeats = self._store.receipt(batch.id) if batch.id else None
            if batch.repeats:
                return batch.repeats
            self._check_unbroken()
            try:
                with self.database.savepoint():
                    self._head, batch.last = change(self._latest(), batch)
            except BaseException:
                self._store.forget()
                raise
            return batch.last

    def submit(
        self, name: str, arguments: Mapping[str, Any], actor: Actor = GM, id: str | None = None
    ) -> Entry:
        def change(head: Head, batch: _Batch) -> tuple[Head, Entry]:
            world, entry = perform(self._next_world(head), self.rules, name, arguments, actor)
            undo_to = batch.undo_to or head.entry.id
            head = self._store.append(entry, world, head, undo_to)
            batch.undo_to = undo_to
            return head, head.entry

        return self._write(change, id and receipt_id(id, actor))

    def undone_with(self, entry: Entry) -> list[Entry]:
        """List all that one Undo of this entry takes back, oldest first."""
        with self.reading() as store:
            return store.undone_with(entry.id)

    def receipt(self, id: str, actor: Actor) -> Entry | None:
        """Return the entry that a message has made already."""
        with self.reading() as store:
            return store.receipt(receipt_id(id, actor))

    def undo(self, entry: int | None = None) -> Entry:
        """Take back the last entry, provided that it is the one named."""

        def change(head: Head, batch: _Batch) -> tuple[Head, Entry]:
            if not head.undo_to:
                raise AthasError("There is nothing to undo.")
            _check_named(entry, head.entry, "undone")
            self._store.offer_redo(head.undo_to, head.entry.id)
            return self._moved_to(head.undo_to, batch), head.entry

        return self._write(change)

    def redo(self, entry: int | None = None) -> Entry:
        def change(head: Head, batch: _Batch) -> tuple[Head, Entry]:
            if not head.redo:
                raise AthasError("There is nothing to redo.")
            _check_named(entry, head.redo, "redone")
            return self._moved_to(head.redo.id, batch), head.redo

        return self._write(change)

    def _moved_to(self, id: int, batch: _Batch) -> Head:
        head = self._store.head(id)
        self._store.move_head(id)
        batch.undo_to = None
        return head

    def _replay(self, head: Head, correction: Correction) -> tuple[Head, Replay]:
        entries = self._store.story(head.entry.id)
        story = list(takewhile(lambda entry: entry.id >= correction.entry, entries))[::-1]
        if not story or story[0].id != correction.entry:
            raise AthasError("That entry is no longer in the chronicle.")
        *_, before = self._store.story(correction.entry, most=2)
        start = self._store.head(before.id)
        return start, replay(start.world, self._next_world(head), story, correction, self.rules)

    def preview_amendment(self, correction: Correction) -> Replay:
        """Replay an amendment unsaved, or raise, naming the first command that no longer fits."""
        with self.reading():
            return self._replay(self._latest(), correction)[1]

    def amend(self, correction: Correction, seen: int | None = None) -> Entry:
        """Save an amendment. `seen` is the entry that was last when the GM saw the preview."""

        def change(head: Head, batch: _Batch) -> tuple[Head, Entry]:
            _check_named(seen, head.entry, "amended")
            at, replayed = self._replay(head, correction)
            *steps, (marker, world) = replayed.steps
            for entry, state in steps:
                at = self._store.append(entry, state, at)
            at = self._store.append(marker, world, at, undo_to=head.entry.id)
            batch.undo_to = None
            return at, at.entry

        return self._write(change)


def receipt_id(message: str, actor: Actor) -> str:
    """Join a message's id to its actor, so that reusing an id never gets another's answer."""
    return f"{actor}/{message}"


def _check_named(named: int | None, entry: Entry, done: str) -> None:
    if named is not None and named != entry.id:
        raise AthasError(
            f"The campaign has moved on, perhaps in another tab, so nothing was {done}. "
            "Look again, and repeat it if you still want it."
        )


def claim(path: Path) -> None:
    """Make an empty file, where there is none."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        raise AthasError(f"{path} already exists. Use Campaign.open() to open it.") from None
    except OSError as error:
        raise AthasError(f"{path} cannot be made: {error.strerror}.") from error
