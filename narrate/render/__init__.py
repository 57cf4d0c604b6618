"""Layouts, handouts and charts."""

SUFFIXES = {"text": "txt", "markdown": "md", "html": "html", "json": "json"}
