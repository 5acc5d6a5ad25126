"""The local web page. It shows what the rest of the package says, and decides nothing."""
