"""This package reads movements that are told in words, by the grammar in docs/grammar.md.

`parser` turns sentences into a `Script`. `play_out` makes a schedule from a script, and `audit`
holds a script against a schedule that the document also gives.
"""
