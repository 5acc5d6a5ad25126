"""The largest numbers that a movement may hold. Input that goes past them is refused."""

HIGHEST_NUMBER = 999  # of a table, a pair or a board
MOST_TABLES = 200  # in a section that is read or built
HIGHEST_ROUND = 200
LONGEST_ROUND = 64  # in boards
MOST_MEETINGS = 99
MOST_LATE = 4  # entrants who may still come
