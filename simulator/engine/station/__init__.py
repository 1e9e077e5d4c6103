"""What only the station rules have."""
