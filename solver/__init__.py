"""Private: counting bounds and the CP-SAT search. Importing this package loads no OR-Tools."""
