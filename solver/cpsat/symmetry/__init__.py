"""The symmetries that a search prescribes, to make its model small."""
