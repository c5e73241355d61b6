"""Reading what is typed into Add anything. `reader.read_goods` is the way in."""
