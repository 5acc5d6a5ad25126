FAULTY, BAD_INPUT, INTERRUPTED = 1, 2, 130
BY_STATUS = {"found": 0, "impossible": 1, "undecided": 3}
