"""Movements and results, in a director's words."""
