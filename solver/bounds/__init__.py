"""Counting arguments, which prove a request impossible or a movement best without any search."""
