"""Tables of ships and of their weapons, whatever file they stand in."""
