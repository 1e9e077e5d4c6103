"""Defines the people aboard, and what they can do in person."""
