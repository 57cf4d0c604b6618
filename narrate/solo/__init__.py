"""A chase with a player in it."""
