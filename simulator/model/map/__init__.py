"""Holds the map: its grids, what lies on it, and the goals that are fought for there."""
