"""Looks up the names in a position, which is a scenario that starts in mid-fight, and finds what cannot be."""
