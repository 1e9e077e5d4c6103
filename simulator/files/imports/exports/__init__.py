"""JSON and YAML, as other programs export them."""
