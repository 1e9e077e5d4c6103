"""What the engine and the captains both stand on."""
