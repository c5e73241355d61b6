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
ROUTES = 100
LEGS = 30
ACTIONS = 400
"""SAGA actions that wait at once."""

MB = 1_000_000
ENTRY_BYTES = 128 * MB
"""One state or journal entry, unpacked."""

IMPORT_BYTES = 10 * MB
"""A character file or a roster."""
FILES_AN_IMPORT = 20
JSON_VALUES = 300_000
CHARACTER_ITEMS = 2_000
"""Spells and features too, which Foundry lists as items."""
ROSTER_ROWS = 5_000
ROSTER_CELLS = 500_000
WORKBOOK_UNPACKED_BYTES = 20 * MB
WORKBOOK_TAGS = 300_000
WORKBOOK_SHEETS = 30
WORKBOOK_PARTS = 2_000

CAMPAIGN_BYTES = 50 * MB
"""These three are for a campaign that is uploaded. One opened from disk may be any size."""
UPLOADED_ENTRY_BYTES = 8 * MB
UPLOADED_UNPACKED_BYTES = 250 * MB
