"""The FATE chase rules."""
