"""Looks ahead from the middle of a fight, by playing it out many times."""
