"""The symmetries that a search prescribes, to make its model small (the Kramer-Mesner method).

Finding nothing under a symmetry proves nothing, since a movement need not be symmetric.
"""
