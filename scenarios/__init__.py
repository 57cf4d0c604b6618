"""Bundled chases, ready to copy."""
