"""The traits and actions of a 5th edition stat block, whatever file it stands in."""
