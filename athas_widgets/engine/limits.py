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

KB, MB = 1_000, 1_000_000
ENTRY_BYTES = 128 * MB
"""One state or journal entry, unpacked."""

CHARACTER_BYTES = 10 * MB
CHARACTER_VALUES = 500_000
"""Of JSON. The largest real files have a tenth as many."""
ROSTER_BYTES = 2 * MB
WORKBOOK_UNPACKED_BYTES = 20 * MB
ROSTER_ROWS = 5_000
ROSTER_COLUMNS = 200
FILES_AN_IMPORT = 20

CAMPAIGN_BYTES = 50 * MB
"""These three are for a campaign that is uploaded. One opened from disk may be any size."""
UPLOADED_ENTRY_BYTES = 8 * MB
UPLOADED_UNPACKED_BYTES = 250 * MB
