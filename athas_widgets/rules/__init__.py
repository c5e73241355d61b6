"""The rules of the game, as functions on frozen dataclasses. Standard library only.

Amounts are exact fractions, in gallons, pounds, feet and miles. A rule about one member is a
pure function of plain values. A rule about the whole table takes a `World` and a `Turn`, which
supplies the dice and collects the facts, and returns the new `World`.

This package holds what both rule sets share. `dnd5e` and `saga` never import each other.
"""
