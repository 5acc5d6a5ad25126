"""Design and verify duplicate-bridge movements.

The names in `__all__`, which __init__.pyi lists, are the public API. Every module is private.
"""

import lazy_loader

# Each name is loaded when it is first used, so that a command pays only for what it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
