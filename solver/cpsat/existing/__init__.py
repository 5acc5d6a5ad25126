"""Questions about a movement that exists, in whole or in part. They are put to the list model."""
