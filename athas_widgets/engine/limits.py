"""The most that a campaign takes. All are far above real use, and are listed in the docs."""

from ..rules import words

MEMBERS = 200
STORES = 200
GROUPS = 20
SOURCES = 50
THINGS_A_HOLDER = 500
OWN_ITEMS = 500
NAME_LETTERS = words.NAME_LETTERS
NOTE_LETTERS = 10_000
TYPED_DICE = 60
DAYS_TO_PASS = 365
ROUTES = 100
LEGS = 30
PLACES = 300
ROADS = 1_000
PLACE_NOTE_LETTERS = 400
WARES = 500
PREPARED = 200
PREPARED_LETTERS = 2_000
ARTICLES = 300
"""The GM's own articles in the almanac."""
FEATURES_A_MEMBER = 20
CASTS = 20
EVENTS_A_DAY = 20

MB = 1_000_000
ENTRY_BYTES = 128 * MB
"""One state or journal entry, unpacked."""

IMPORT_BYTES = 10 * MB
"""A character file or a roster."""
ALMANAC_BYTES = 1 * MB
FILES_AN_IMPORT = 20
JSON_VALUES = 300_000
CHARACTER_ITEMS = 2_000
"""The items on one character, with spells and features, which Foundry lists as items."""
ROSTER_ROWS = 5_000
ROSTER_CELLS = 500_000
WORKBOOK_UNPACKED_BYTES = 20 * MB
WORKBOOK_TAGS = 300_000
WORKBOOK_SHEETS = 30
WORKBOOK_PARTS = 2_000
PDF_PAGES = 50
PDF_FIELDS = 5_000
PDF_STREAM_BYTES = 2 * MB
"""One stream in a PDF, once decompressed. Pictures and fonts are never decompressed."""
PDF_SECONDS = 5

CAMPAIGN_BYTES = 2_000 * MB
"""An upload, where the site sets no lower limit. One opened from disk may be any size."""
SALVAGE_SECONDS = 30
"""The time allowed to find the last good entry of a damaged campaign."""
UNPACKED_RATIO = 100
UNPACKED_FREE_BYTES = 8 * MB
"""An uploaded state or entry may unpack to this, and `UNPACKED_RATIO` times its own size."""
JOURNAL_FREE_BYTES = 250 * MB
"""The same, for all of an upload's entries together."""
