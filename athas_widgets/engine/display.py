"""How a result looks as a cell's output. It takes its colours from the page."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from jinja2 import Environment, Template

_CARD = """\
<div class="tex2jax_ignore mathjax_ignore" style="border-left:3px solid #d0602c;padding:2px 12px">
{% if title %}<div style="font:700 1.25em Palatino,Georgia,serif"><bdi>{{ title }}</bdi></div>{% endif %}
{% for line in lines if line %}<div style="white-space:pre-line"><bdi>{{ line }}</bdi></div>{% endfor %}
{% if rows %}<table style="margin:6px 0 0;table-layout:auto">
<thead><tr>{% for name in rows[0] %}<th style="text-align:left">{{ name }}</th>{% endfor %}</tr></thead>
<tbody>{% for row in rows %}<tr>
{% for cell in row.values() %}<td style="text-align:left"><bdi>{{ cell }}</bdi></td>{% endfor %}
</tr>{% endfor %}</tbody></table>{% endif %}
</div>"""  # noqa: E501


@cache
def _template() -> Template:
    return Environment(autoescape=True).from_string(_CARD)


def card(title: str, lines: Iterable[str] = (), rows: Sequence[Mapping[str, object]] = ()) -> str:
    return _template().render(title=title, lines=lines, rows=rows)
