"""Layouts, handouts and charts."""
