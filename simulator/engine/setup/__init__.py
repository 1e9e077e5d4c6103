"""Turns a scenario into records, before any fight."""
