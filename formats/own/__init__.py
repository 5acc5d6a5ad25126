"""The formats that are ours."""
