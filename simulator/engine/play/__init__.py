"""Runs rounds and turns. Only these modules call a captain."""
