"""The steps from a request to an answer. Start reading at answers.py, and then at loop.py."""
