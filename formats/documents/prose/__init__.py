"""Private: movements told in words. docs/grammar.md is the grammar."""
