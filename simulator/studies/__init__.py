"""One question of a designer a module."""
