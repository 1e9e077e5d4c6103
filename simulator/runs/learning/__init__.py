"""Self-play: how a learning captain comes by its policy for a match."""
