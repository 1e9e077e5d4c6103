"""Files to the model. One module a format."""
