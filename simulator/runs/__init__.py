"""Batches of engagements, and their results and replays as frames."""
