"""What a SAGA run holds beyond any other."""

from ...forecast.arrays import Array, Runs


class SagaRuns(Runs):
    penalty: Array
    """By hero, as the next three are."""
    overheated: Array
    last_drunk: Array
    week: Array
    """Its days, and the water needed and drunk in them."""
    deck: Array
    """See `Decks`, for this and the rest."""
    pile: Array
    outside: Array
    hands: Array
