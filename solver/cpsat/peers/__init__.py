"""The solvers that the benchmark sets beside the search."""
