"""Private: one module for each file format."""
