"""Private: what a movement and a request are, and the rules that judge them."""
