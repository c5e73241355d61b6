"""What people call things."""

from ....engine.gear_list import word_set

MARKS = word_set("private defiled unnoticed")
FULLNESS = word_set("full filled empty half with")
WATER = word_set(
    "water fresh clean pure plain drinking drinkable potable well spring oasis rain cool"
)
RATIONS = word_set("rations provisions")
FOOD = RATIONS | word_set(
    "food foodstuffs meat jerky bread hardtack biscuits fruit berries dates figs nuts grain flour "
    "rice beans cheese fish eggs vegetables sausages honey fodder feed"
)
OF_RATIONS = RATIONS | word_set("food trail iron travel traveling field standard daily dry dried")
"""The words of what is sold by the day."""
FOOD_IN = word_set("sack pouch basket pot chest barrel jug")
NOT_FOOD = word_set("rotten rotting spoiled spoilt poison poisoned poisonous bad no not fake water")
LIQUIDS = word_set(
    "wine ale beer broy mead cider liquor brandy milk oil fuel honey nectar acid poison"
)
VESSELS = word_set(
    "skin gourd cask keg tun urn amphora jar pot flask bottle bucket bladder tank cistern container"
)
MATERIALS = word_set("clay ceramic leather hide wooden wood bone stone glass old new spare")
KINDS = word_set(
    "iron steel bone obsidian hempen silk light heavy hooded bullseye common fine two-person"
)
"""What follows the comma in a name such as "Dagger, bone"."""
CERAMIC = word_set("cp ceramics coins")
METALS = word_set("gp sp ep pp gold silver copper platinum electrum steel")
BAGS = word_set("bag bundle box pack")
