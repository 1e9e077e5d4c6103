"""Plays fights and rests in a row, and varies such a voyage."""
