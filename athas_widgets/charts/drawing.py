"""Charts as Altair's, for a notebook."""

from base64 import b64encode
from typing import Any, TypeVar

import altair as alt

from .frames import Row
from .specs import Spec
from .vega import why_no_charts

C = TypeVar("C", bound=alt.TopLevelMixin)


def altair_chart(spec: Spec, rows: list[Row]) -> alt.Chart:
    # The rows are added afterwards, since Altair would check and wrap every one.
    chart = alt.Chart.from_dict({**spec, "data": {"values": []}})
    chart.data = {"values": rows}
    return offline(chart)


def offline(chart: C) -> C:
    """The same Altair chart, shown with no network. Altair's own display fetches from a CDN."""

    def bundle(**_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        spec, kind = chart.to_dict(), "application/vnd.vegalite.v5+json"
        # JupyterLab draws the spec with its own copy of Vega-Lite; other pages show the picture.
        return {kind: spec, **_picture(spec)}, {kind: {"embed_options": {"renderer": "svg"}}}

    object.__setattr__(chart, "_repr_mimebundle_", bundle)
    return chart


def _picture(spec: Spec) -> dict[str, str]:
    if why := why_no_charts():
        return {"text/plain": why}
    import vl_convert

    svg = vl_convert.vegalite_to_svg(spec)
    # Given no PNG, JupyterLab's renderer makes one and saves it, which fails under Voilà.
    return {"image/svg+xml": svg, "image/png": b64encode(vl_convert.svg_to_png(svg)).decode()}
