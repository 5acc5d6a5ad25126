"""This package finds the schedules in a document, in any layout. `find` is the way in.

Each line becomes tokens, and its shape is the string of their kinds, which `tokens` lists. Most
regular expressions here match shapes and not text. Cards that stand side by side are set one after
another (`lanes`), rows are collected into blocks under their labels (`collect_rows`), and each run
of blocks gives one version of the schedule (`build_versions`).
"""
