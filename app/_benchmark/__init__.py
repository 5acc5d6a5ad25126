"""The benchmark puts requests to movesmith and to its peers, each run in a fresh process."""
