"""Moving, under either ruleset."""
