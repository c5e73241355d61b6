"""A campaign's file: writing to it, reading from it and checking what is read."""
