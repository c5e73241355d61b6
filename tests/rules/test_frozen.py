import pytest

from athas_widgets.rules.frozen import replace
from athas_widgets.rules.goods import Pack


def test_a_changed_copy_forgets_what_was_worked_out():
    purse = Pack(coins=50)
    assert purse.weight == 1
    assert (replace(purse, coins=100), replace(purse, coins=100).weight) == (Pack(coins=100), 2)
    assert purse.coins == 50


def test_only_fields_can_be_changed():
    with pytest.raises(TypeError, match="no weight"):
        replace(Pack(), weight=1)
