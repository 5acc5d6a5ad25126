"""The director's limits and wishes, as constraints."""
