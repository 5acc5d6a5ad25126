"""The CP-SAT model of a movement: its variables, the rules of the game, and the limits."""
