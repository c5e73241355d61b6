"""The kinds of argument that only SAGA commands take."""

from typing import Annotated

from pydantic import BeforeValidator, PlainSerializer, PlainValidator

from ...engine.fields import one_of, several, whole
from ...rules.saga.book import DIFFICULTIES
from ...rules.saga.cards import AURAS, Ability, Aura, Card, read_card
from ...rules.saga.state import Abundance, Armor, Build, Terrain, Travel


def _card_or_aura(value: object) -> Card | Aura:
    named = str(value).strip().lower()
    return next((aura for aura in AURAS if aura == named), None) or read_card(str(value))


def _difficulty(value: object) -> object:
    named = str(value).strip().lower()
    if named.isalpha() and named not in DIFFICULTIES:
        raise ValueError(f"must be a number or one of {', '.join(DIFFICULTIES)}; not “{named:.40}”")
    return DIFFICULTIES.get(named, value)


OneCard = Annotated[Card, PlainValidator(lambda value: read_card(str(value))), PlainSerializer(str)]
CardOrAura = Annotated[Card | Aura, PlainValidator(_card_or_aura), PlainSerializer(str)]
Cards = Annotated[list[OneCard], several(most=82)]
Draws = Annotated[list[CardOrAura], several(most=82)]
Score = Annotated[int, whole(1, 10)]
Difficulty = Annotated[int, whole(0, 99), BeforeValidator(_difficulty)]
AbilityName = Annotated[Ability, one_of(Ability)]
AbundanceName = Annotated[Abundance, one_of(Abundance)]
ArmorName = Annotated[Armor, one_of(Armor)]
BuildName = Annotated[Build, one_of(Build)]
TerrainName = Annotated[Terrain, one_of(Terrain)]
TravelName = Annotated[Travel, one_of(Travel)]
