"""Named commands, the journal and its sentences, and what each actor may see and do."""
