"""Gear that is listed by the bundle."""

from fractions import Fraction

import pytest

from athas_widgets.rules.bundles import as_counted
from athas_widgets.rules.dnd5e.equipment import EQUIPMENT


@pytest.mark.parametrize(
    ("listed", "written", "name", "count", "pounds"),
    [
        ("Spikes, iron (10)", 10, "Spike, iron", 10, 5),
        ("Spikes, iron (10)", 3, "Spike, iron", 3, "3/2"),
        ("Caltrops", 2, "Caltrops", 2, 4),
        ("Caltrops", 20, "Caltrops", 1, 2),
        ("Caltrops", 30, "Caltrop", 30, 3),
        ("Ball bearings", 1000, "Ball bearings", 1, 2),
        ("Ball bearings", 500, "Ball bearing", 500, 1),
        ("Torch", 20, "Torch", 20, 20),
    ],
)
def test_a_count_of_pieces_is_not_one_of_bundles(listed, written, name, count, pounds):
    item = as_counted(listed, EQUIPMENT[listed], written)
    assert (item.name, item.count, item.weight * item.count) == (name, count, Fraction(pounds))
