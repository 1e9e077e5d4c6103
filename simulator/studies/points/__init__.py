"""Points that add up: how they are fitted, and the scale that they are on."""
