"""Giving each hand a job."""
