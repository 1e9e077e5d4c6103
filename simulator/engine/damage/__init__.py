"""Harm to hulls and people, and repairs."""
