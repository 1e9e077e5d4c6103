"""What is worked out before a batch: value tables by value iteration, and each crew's ranks."""
