"""One module for each command: thin layers over the public functions."""
