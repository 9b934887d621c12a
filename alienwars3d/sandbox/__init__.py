"""Scenes: pieces on a table, with no rules."""
