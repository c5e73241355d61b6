"""Putting to sleep the widgets that a notebook's cell made before it was run again.

Jupyter keeps every widget until the kernel ends. Each would be redrawn at every command, and sent
with its script whenever the notebook is opened, so a notebook would slow with every run. They are
not closed, since another cell may still show one: any that the page has to draw wakes again.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Protocol

from IPython.core.getipython import get_ipython

WAKE = "wake"
WAKING_SCRIPT = f'export default {{ render: ({{ model }}) => model.send("{WAKE}") }};'


class Sleeper(Protocol):
    def sleep(self) -> None: ...


@dataclass
class _Made:
    widget: Sleeper
    cell: str
    run: str


_made: list[_Made] = []
_latest_run: dict[str, str] = {}


def _named_values(names: dict[str, Any]) -> Iterator[object]:
    """Yield the values that the user's code may still read.

    IPython's own names for past results do not count.
    """
    for name, value in list(names.items()):
        if not name.startswith("_") and name != "Out":
            yield value
            if type(value) in (list, tuple, dict):
                yield from value.values() if isinstance(value, dict) else value


def note_made(widget: Sleeper) -> None:
    shell: Any = get_ipython()
    request = shell.get_parent() if hasattr(shell, "get_parent") else {}
    if not (cell := request.get("metadata", {}).get("cellId")):
        return
    _latest_run[cell] = run = request["header"]["msg_id"]
    _made.append(_Made(widget, cell, run))
    old = {id(made.widget): made for made in _made if made.run != _latest_run[made.cell]}
    for value in _named_values(shell.user_ns) if old else ():
        old.pop(id(value), None)
    for made in old.values():
        # If it wakes, it sleeps again at the cell's next run.
        made.run = _latest_run[made.cell]
        made.widget.sleep()
