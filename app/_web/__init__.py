"""The local web page. It shows what the rest of the package says, and decides nothing.

Each module whose name ends in `_page` or `_pages` holds routes. A route turns a form into a
question (questions.py), which a job answers in a child process (job.py) and saves as a reply
(replies.py). To be shown or downloaded, a reply's movement is checked again (movement_view.py) and
given its evening's room, times and names (saved_evening.py, apply_settings.py).
"""
