from collections import Counter

from athas_widgets.rules.turn import Chance, Turn


def test_the_dice_are_fair():
    turn = Turn(Chance(seed=12), 1)
    faces = Counter(turn.below(20) for _ in range(20_000))
    assert sorted(faces) == list(range(20))
    # Chi-squared with 19 degrees of freedom passes 43.8 once in a thousand times.
    assert sum((count - 1000) ** 2 / 1000 for count in faces.values()) < 43.8
