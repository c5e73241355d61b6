"""Widgets that show charts."""

from base64 import b64encode
from collections.abc import Mapping
from typing import Any, ClassVar

import ipywidgets
import traitlets

from ...charts.vega import bundle
from ...rules.errors import AthasError
from .background import LatestJob, StopCheck
from .base import Widget


class Library(ipywidgets.Widget):  # type: ignore[misc]
    """The Vega script, or why there is none. As widget state, it is saved with a notebook."""

    _shared: ClassVar["Library | None"] = None

    script = traitlets.Unicode().tag(sync=True)
    """The gzipped script in base 64, since JupyterLab drops a plain widget's bytes on saving."""
    trouble = traitlets.Unicode().tag(sync=True)

    @classmethod
    def shared(cls) -> "Library":
        """Return the one library that serves all of a kernel's widgets."""
        if not (cls._shared and cls._shared.comm):
            cls._shared = cls()
            LatestJob().start(cls._shared._load)
        return cls._shared

    def _load(self, _: StopCheck) -> None:
        try:
            self.script = b64encode(bundle()).decode()
        except AthasError as error:
            self.trouble = str(error)
        except OSError as error:
            self.trouble = f"There is no chart, because its library could not be kept. {error}"


class ChartedWidget(Widget):
    """A widget with charts.

    Its template places each one of `show_charts` with parts_charts.html's `chart(name)`.
    """

    scripts: ClassVar[tuple[str, ...]] = ("charts",)
    styles = ("widgets/core/charts.css",)

    _specs = traitlets.Dict().tag(sync=True)
    _library = traitlets.Instance(Library, allow_none=True).tag(
        sync=True, **ipywidgets.widget_serialization
    )

    def show_charts(self, specs: Mapping[str, dict[str, Any]], *, coming: bool = False) -> None:
        """Send charts to the page.

        If more are `coming`, the page loads the library while they are worked out.
        """
        if specs or coming:
            self._library = Library.shared()
        self._specs = dict(specs)

    def frame(self, obstacle: str = "", **context: object) -> str:
        if obstacle:
            self.show_charts({})
        return super().frame(obstacle, **context)
