"""A Swiss of teams or of pairs, where each round is drawn from the scores of those before."""
