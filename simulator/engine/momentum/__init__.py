"""What only the momentum rules have."""
