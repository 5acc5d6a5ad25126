"""Questions about a movement that exists, in whole or in part, put to the list model."""
