"""The search for a new movement."""
