"""This private package reads and writes movements, in our own formats and in other people's.

`reading` is the way in for any file, and `registry` lists the formats that can be written.
"""
