"""What goals, prizes, flight and late ships ask of a captain."""
