"""navalsim."""
