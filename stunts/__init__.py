"""Bundled settings, attack stunts and vehicles."""
