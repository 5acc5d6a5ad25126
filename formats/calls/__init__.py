"""Our own set-out and calls in words: their grammar, and the reader of files that hold them.

`phrases.py` has each thing that can be said, once, as a template that both writes and reads it.
`app/_text/` chooses the phrases for some instructions, and the readers here fill instructions in
from them again. Other people's calls are read by the looser grammar in `documents/prose/`.
"""
