"""The rules that all others use."""
