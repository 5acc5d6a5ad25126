"""This package reads and writes the files of scoring programs, with a module for each."""
