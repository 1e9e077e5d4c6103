"""Turns a position into a fight of the engine's, and a fight between two turns into a position."""
