"""The look of every chart."""

from typing import Any, TypeVar

import altair as alt
import vl_convert

from .frames import Frame, Row

# Mid tones, which stand out from both sand and obsidian. Text and rules take the page's colour.
HUES = {"water": "#2f8fb8", "food": "#8a8f2a", "rust": "#d0602c"}
SERIES = [HUES["rust"], HUES["water"], HUES["food"], "#a86bc9", "#2a9d7f", "#d4557f", "#9a8468"]
DASHES = [[1, 0], [6, 3], [2, 3], [10, 3, 2, 3], [4, 6], [12, 4]]
C = TypeVar("C", bound=alt.TopLevelMixin)
_INK = "currentColor"
_WHOLE_LABELS = "datum.value % 1 ? '' : format(datum.value, ',d')"


def drawn(frame: Frame, rows: list[Row]) -> alt.Chart:
    marked = {"lines": _lines, "bars": _bars, "dots": _dots}[frame.mark]
    return _styled(marked(_axes(frame, rows), frame, HUES[frame.hue or "rust"]))


def _axes(frame: Frame, rows: list[Row]) -> alt.Chart:
    (x, x_title), (y, y_title) = frame.x, frame.y
    tooltip = [
        alt.Tooltip(f"{x}:Q", title=x_title),
        alt.Tooltip(f"{y}:Q", title=y_title, format=".1%" if frame.chance else ",.2~f"),
    ]
    if frame.series:
        tooltip.insert(0, alt.Tooltip(f"{frame.series[0]}:N", title=frame.series[1]))
    top = 1 if frame.chance else frame.top
    scale = alt.Scale(domain=[0, top]) if top else alt.Scale(zero=True)
    return alt.Chart(
        {"values": rows}, title=frame.title, description=frame.title, width=520, height=150
    ).encode(
        _whole_x(frame),
        alt.Y(f"{y}:Q", title=y_title, scale=scale).axis(
            format=".0%" if frame.chance else ",~f", tickCount=5
        ),
        tooltip=tooltip,
    )


def _whole_x(frame: Frame, **scale: Any) -> alt.X:
    x, title = frame.x
    return (
        alt.X(f"{x}:Q", title=title)
        .axis(grid=False, tickMinStep=1, labelExpr=_WHOLE_LABELS)
        .scale(nice=False, zero=False, **scale)
    )


def _bars(chart: alt.Chart, frame: Frame, hue: str) -> Any:
    x, title = frame.x
    return chart.mark_bar(color=hue).encode(
        x=alt.X(f"{x}:O", title=title).axis(labelAngle=0, labelOverlap=True)
    )


def _dots(chart: alt.Chart, frame: Frame, hue: str) -> Any:
    """A row for each series, with `y` as the size."""
    assert frame.series
    y, title = frame.y
    size = alt.Size(f"{y}:Q", title=title).scale(domain=[0, frame.top], range=[14, 300])
    return (
        chart.mark_circle(color=hue, opacity=0.9)
        .encode(
            x=_whole_x(frame, padding=12),
            y=alt.Y(f"{frame.series[0]}:N", title=None, sort=None).axis(labelLimit=90),
            size=size.legend(tickMinStep=1, tickCount=4),
        )
        .properties(height=alt.Step(22))
    )


def _lines(chart: alt.Chart, frame: Frame, hue: str) -> Any:
    if not frame.series:
        # A lone line shows its points, since it may have only one.
        return chart.mark_line(color=hue, point={"size": 24, "color": hue})
    series = f"{frame.series[0]}:N"
    legend = alt.Legend(
        title=None,
        columns=3,
        symbolType="stroke",
        symbolOpacity=1,
        symbolSize=400,
        labelLimit=110,
        symbolLimit=12,
    )
    # Unseen points are there to be hovered over.
    return chart.mark_line(color=hue, point={"size": 90, "opacity": 0, "color": hue}).encode(
        alt.Color(series, sort=None, legend=legend).scale(range=[hue] if frame.hue else SERIES),
        alt.StrokeDash(series, sort=None, legend=legend).scale(range=DASHES),
    )


def _styled(chart: alt.Chart) -> alt.Chart:
    styled: alt.Chart = (
        chart.configure(background="transparent", font="system-ui, sans-serif")
        .configure_view(stroke=None)
        .configure_title(color=_INK, anchor="start", fontSize=13)
        .configure_legend(
            labelColor=_INK, titleColor=_INK, orient="bottom", offset=4, labelFontSize=11
        )
        .configure_axis(
            labelColor=_INK, titleColor=_INK, domainColor=_INK, tickColor=_INK, gridColor=_INK,
            gridOpacity=0.15, labelFontSize=11, titleFontWeight="normal",
        )
    )  # fmt: skip
    return styled


def side_by_side(rows: list[Row]) -> alt.Chart:
    """A pair of bars for each plan."""
    title, outcome = "The odds of each plan", "outcome:N"
    chart = alt.Chart({"values": rows}, title=title, description=title, width=420)
    return _styled(
        chart.mark_bar().encode(
            alt.X("chance:Q", title=None).scale(domain=[0, 1]).axis(format=".0%", tickCount=5),
            alt.Y("plan:N", title=None, sort=None),
            alt.YOffset(outcome),
            alt.Color(outcome, title=None).scale(range=SERIES),
            tooltip=["plan:N", outcome, alt.Tooltip("chance:Q", format=".1%")],
        )
    )


def offline(chart: C) -> C:
    """The same Altair chart, shown with no network. Altair's own display fetches from a CDN."""

    def bundle(**_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        spec, kind = chart.to_dict(), "application/vnd.vegalite.v5+json"
        # JupyterLab draws the first with its own copy of Vega-Lite; other pages show the picture.
        shown = {kind: spec, "image/svg+xml": vl_convert.vegalite_to_svg(spec)}
        return shown, {kind: {"embed_options": {"renderer": "svg"}}}

    object.__setattr__(chart, "_repr_mimebundle_", bundle)
    return chart
