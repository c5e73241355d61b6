"""Weights of common gear, in pounds.

From the System Reference Document 5.1 by Wizards of the Coast LLC, licensed under CC-BY-4.0.
Rations and water containers are not here: they are tracked as supplies.
Spikes, caltrops and ball bearings are weighed by the bundle: read a count of any listed thing with
`rules.bundles.as_counted`.
"""

from fractions import Fraction

_BY_WEIGHT = {
    "0": "Candle; Chalk; Ink; Ink pen; Paper; Parchment; Perfume; Sealing wax; Signal whistle;"
    " Signet ring; Sling; Soap; Vial; Dice set; Playing cards",
    "1/50": "Blowgun needle",
    "1/20": "Arrow",
    "3/40": "Crossbow bolt; Sling bullet",
    "1/4": "Dart; Piton",
    "1/2": "Mirror, steel; Potion of healing; Sack",
    "1": "Acid; Alchemist's fire; Amulet; Blowgun; Case, crossbow bolt; Case, map or scroll;"
    " Crystal; Dagger; Flask; Flute; Holy water; Hourglass; Lamp; Lock; Mess kit; Oil; Pouch;"
    " Quiver; Shawm; Spyglass; Thieves' tools; Tinderbox; Torch; Totem; Wand; Whetstone; Viol",
    "2": "Ball bearings; Basket; Bottle, glass; Bucket; Caltrops; Club; Component pouch;"
    " Handaxe; Horn; Javelin; Lantern, bullseye; Lantern, hooded; Light hammer; Lute; Lyre;"
    " Navigator's tools; Pan flute; Poisoner's kit; Rapier; Reliquary; Rod; Shortbow; Longbow;"
    " Shortsword; Sickle; Flail; War pick; Warhammer; Jeweler's tools",
    "3": "Blanket; Clothes, common; Crossbow, hand; Disguise kit; Drum; Hammer; Healer's kit;"
    " Herbalism kit; Longsword; Net; Orb; Scale, merchant's; Scimitar; Spear; Spellbook; Whip;"
    " Potter's tools",
    "4": "Battleaxe; Clothes, costume; Clothes, traveler's; Fishing tackle; Grappling hook;"
    " Mace; Morningstar; Quarterstaff; Robes; Staff; Trident",
    "5": "Backpack; Block and tackle; Book; Crossbow, light; Crowbar; Forgery kit;"
    " Rope, silk (50 ft); Shovel; Spikes, iron (10); Calligrapher's supplies; Cobbler's tools;"
    " Glassblower's tools; Leatherworker's tools; Painter's supplies; Weaver's tools;"
    " Woodcarver's tools",
    "6": "Bagpipes; Clothes, fine; Glaive; Greatsword; Halberd; Lance; Manacles; Shield;"
    " Carpenter's tools; Cartographer's tools",
    "7": "Bedroll; Greataxe; Pole (10 ft)",
    "8": "Padded armor; Saddlebags; Alchemist's supplies; Cook's utensils; Mason's tools;"
    " Smith's tools",
    "9": "Brewer's supplies",
    "10": "Chain (10 ft); Dulcimer; Greatclub; Hammer, sledge; Leather armor; Maul;"
    " Pick, miner's; Pot, iron; Rope, hempen (50 ft); Tinker's tools",
    "12": "Climber's kit; Hide armor",
    "13": "Studded leather armor",
    "15": "Saddle, pack",
    "18": "Crossbow, heavy; Pike",
    "20": "Breastplate; Chain shirt; Tent, two-person",
    "25": "Chest; Hunting trap; Ladder (10 ft); Saddle, riding",
    "30": "Saddle, military",
    "35": "Ram, portable",
    "40": "Half plate; Ring mail; Saddle, exotic",
    "45": "Scale mail",
    "55": "Chain mail",
    "60": "Splint armor",
    "65": "Plate armor",
}

EQUIPMENT = dict(
    sorted(
        (name, Fraction(weight))
        for weight, names in _BY_WEIGHT.items()
        for name in names.split("; ")
    )
)
