"""Mending a movement, and re-planning an evening."""
