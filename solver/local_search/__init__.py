"""Searches that improve a guess step by step. They are quick, and they never prove anything."""
