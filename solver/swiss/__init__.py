"""Swiss teams, where each round is drawn from the scores and so cannot be designed beforehand."""
