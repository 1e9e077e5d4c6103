"""Scoring and choosing a move."""
