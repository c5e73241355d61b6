"""The most that a campaign takes. All are far above real use, and are listed in the docs."""

MEMBERS = 200
STORES = 200
GROUPS = 20
SOURCES = 50
THINGS_A_HOLDER = 500
OWN_ITEMS = 500
NAME_LETTERS = 80
NOTE_LETTERS = 10_000
TYPED_DICE = 60
DAYS_TO_PASS = 365
