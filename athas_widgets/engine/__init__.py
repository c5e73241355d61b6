"""Named commands, the journal, the SQLite store, and what each actor may see and do."""
