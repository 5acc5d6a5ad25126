"""The benchmark: requests, put to movesmith and to its peers, each run in a fresh process."""
