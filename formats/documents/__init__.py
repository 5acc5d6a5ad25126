"""What people write: cards, listings, grids and words."""
