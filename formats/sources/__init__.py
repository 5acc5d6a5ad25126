"""This package gets the text out of any file that people publish, whatever its kind.

The result is pages of lines, whose pieces know where they stand. `extract` is the way in.
"""
