"""Everything that decides: designing, counting, searching, repairing and re-planning.

This package is private. Only the modules in `cpsat` load OR-Tools.
"""
