"""What the equipment packs hold.

From the System Reference Document 5.1 by Wizards of the Coast LLC, licensed under CC-BY-4.0.
A thing that equipment.py does not list is a supply, or has no weight in the SRD.
"""

_ROPE = "Rope, hempen (50 ft)"

PACKS: dict[str, dict[str, int]] = {
    "Burglar's pack": {
        "Backpack": 1, "Ball bearings": 1, "String (10 ft)": 1, "Bell": 1, "Candle": 5,
        "Crowbar": 1, "Hammer": 1, "Piton": 10, "Lantern, hooded": 1, "Oil": 2, "Rations": 5,
        "Tinderbox": 1, "Waterskin": 1, _ROPE: 1,
    },
    "Diplomat's pack": {
        "Chest": 1, "Case, map or scroll": 2, "Clothes, fine": 1, "Ink": 1, "Ink pen": 1, "Lamp": 1,
        "Oil": 2, "Paper": 5, "Perfume": 1, "Sealing wax": 1, "Soap": 1,
    },
    "Dungeoneer's pack": {
        "Backpack": 1, "Crowbar": 1, "Hammer": 1, "Piton": 10, "Torch": 10, "Tinderbox": 1,
        "Rations": 10, "Waterskin": 1, _ROPE: 1,
    },
    "Entertainer's pack": {
        "Backpack": 1, "Bedroll": 1, "Clothes, costume": 2, "Candle": 5, "Rations": 5,
        "Waterskin": 1, "Disguise kit": 1,
    },
    "Explorer's pack": {
        "Backpack": 1, "Bedroll": 1, "Mess kit": 1, "Tinderbox": 1, "Torch": 10, "Rations": 10,
        "Waterskin": 1, _ROPE: 1,
    },
    "Priest's pack": {
        "Backpack": 1, "Blanket": 1, "Candle": 10, "Tinderbox": 1, "Alms box": 1, "Incense": 2,
        "Censer": 1, "Vestments": 1, "Rations": 2, "Waterskin": 1,
    },
    "Scholar's pack": {
        "Backpack": 1, "Book": 1, "Ink": 1, "Ink pen": 1, "Parchment": 10, "Bag of sand": 1,
        "Small knife": 1,
    },
}  # fmt: skip
