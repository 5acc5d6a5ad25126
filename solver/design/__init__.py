"""The steps from a request to an answer."""
