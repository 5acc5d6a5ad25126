"""Private: whatever decides. Only the modules in cpsat load OR-Tools."""
