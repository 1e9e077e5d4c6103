"""Ships' weapons."""
