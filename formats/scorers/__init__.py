"""Scoring programs' files."""
