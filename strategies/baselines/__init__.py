"""The captains `random` and `hold`."""
