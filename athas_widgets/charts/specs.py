"""The look of every chart, as Vega-Lite with no data."""

from typing import Any

from .frames import Frame

Spec = dict[str, Any]

# Mid tones, which stand out from both sand and obsidian. Text and rules take the page's colour.
HUES = {"water": "#2f8fb8", "food": "#8a8f2a", "rust": "#d0602c"}
SERIES = [HUES["rust"], HUES["water"], HUES["food"], "#a86bc9", "#2a9d7f", "#d4557f", "#9a8468"]
DASHES = [[1, 0], [6, 3], [2, 3], [10, 3, 2, 3], [4, 6], [12, 4]]
_SIZE = {"width": 400, "autosize": {"type": "fit-x", "contains": "padding"}}
"""A chart's size, with its labels. JupyterLab cuts off a chart that is wider than the notebook."""
_INK = "currentColor"
_WHOLE_LABELS = "datum.value % 1 ? '' : format(datum.value, ',d')"
_TEXT = {"labelColor": _INK, "titleColor": _INK, "labelFontSize": 11}
_RULES = {"domainColor": _INK, "tickColor": _INK, "gridColor": _INK, "gridOpacity": 0.15}
_CONFIG = {
    "background": "transparent",
    "font": "system-ui, sans-serif",
    "view": {"stroke": None},
    "title": {"color": _INK, "anchor": "start", "fontSize": 13},
    "legend": {**_TEXT, "orient": "bottom", "offset": 4},
    "axis": {**_TEXT, **_RULES, "titleFontWeight": "normal"},
}
_LINE_LEGEND = {
    "title": None,
    "columns": 3,
    "symbolType": "stroke",
    "symbolOpacity": 1,
    "symbolSize": 400,
    "labelLimit": 110,
    "symbolLimit": 12,
}


def _amount(field: str, title: str | None, **more: object) -> Spec:
    return {"field": field, "type": "quantitative", "title": title, **more}


def _name(field: str, **more: object) -> Spec:
    return {"field": field, "type": "nominal", **more}


def _with_title(title: str, **spec: object) -> Spec:
    return {"title": title, "description": title, "config": _CONFIG, **_SIZE, **spec}


def spec_of(frame: Frame) -> Spec:
    tooltip = [_amount(*frame.x), _amount(*frame.y, format=".1%" if frame.chance else ",.2~f")]
    if frame.series:
        tooltip.insert(0, _name(frame.series[0], title=frame.series[1]))
    top = 1 if frame.chance else frame.top
    y = _amount(
        *frame.y,
        scale={"domain": [0, top]} if top else {"zero": True},
        axis={"format": ".0%" if frame.chance else ",~f", "tickCount": 5},
    )
    marked = {"lines": _lines, "bars": _bars, "dots": _dots}[frame.mark]
    mark, own = marked(frame, HUES[frame.hue or "rust"])
    return _with_title(
        frame.title,
        height={"step": 22} if frame.mark == "dots" else 150,
        mark=mark,
        encoding={"x": _whole_x(frame), "y": y, "tooltip": tooltip, **own},
    )


def _whole_x(frame: Frame, **scale: object) -> Spec:
    axis = {"grid": False, "tickMinStep": 1, "labelExpr": _WHOLE_LABELS}
    return _amount(*frame.x, axis=axis, scale={"nice": False, "zero": False, **scale})


def _bars(frame: Frame, hue: str) -> tuple[Spec, Spec]:
    x = _amount(*frame.x, type="ordinal", axis={"labelAngle": 0, "labelOverlap": True})
    # A lone bar would otherwise fill the chart.
    return {"type": "bar", "color": hue, "size": {"expr": "min(bandwidth('x'), 56)"}}, {"x": x}


def _dots(frame: Frame, hue: str) -> tuple[Spec, Spec]:
    """Lay out a row of dots for each series, with `y` as the size."""
    assert frame.series
    sizes = {"domain": [0, frame.top], "range": [14, 300]}
    return {"type": "circle", "color": hue, "opacity": 0.9}, {
        "x": _whole_x(frame, padding=12),
        "y": _name(frame.series[0], title=None, sort=None, axis={"labelLimit": 90}),
        "size": _amount(*frame.y, scale=sizes, legend={"tickMinStep": 1, "tickCount": 4}),
    }


def _lines(frame: Frame, hue: str) -> tuple[Spec, Spec]:
    line = {"type": "line", "color": hue}
    if not frame.series:
        # A lone line shows its points, since it may have only one.
        return {**line, "point": {"size": 24, "color": hue}}, {}
    series = _name(frame.series[0], sort=None, legend=_LINE_LEGEND)
    # Unseen points are there to be hovered over.
    return {**line, "point": {"size": 90, "opacity": 0, "color": hue}}, {
        "color": {**series, "scale": {"range": [hue] if frame.hue else SERIES}},
        "strokeDash": {**series, "scale": {"range": DASHES}},
    }


def side_by_side() -> Spec:
    """Return the spec of a chart with a pair of bars for each plan."""
    percents = {"format": ".0%", "tickCount": 5}
    encoding = {
        "x": _amount("chance", None, scale={"domain": [0, 1]}, axis=percents),
        "y": _name("plan", title=None, sort=None, axis={"labelLimit": 150}),
        "yOffset": _name("outcome"),
        "color": _name("outcome", title=None, scale={"range": SERIES}),
        "tooltip": [_name("plan"), _name("outcome"), _amount("chance", "Chance", format=".1%")],
    }
    return _with_title("The odds of each plan", mark={"type": "bar"}, encoding=encoding)
