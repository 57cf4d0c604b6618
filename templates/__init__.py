"""Shared prose, layouts and starter files."""
