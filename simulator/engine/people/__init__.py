"""What hands do in person."""
