"""The kinds of attempt at a new movement. Each is one run of CP-SAT."""
