"""Wrap numba, with types, for the searches for stored movements. It is in the `tools` extra."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

numba: Any = import_module("numba")  # by name, so that mypy says the same with it or without


def compiled(function: Function) -> Function:
    """Compile a function to machine code, when it is first called."""
    return cast(Function, numba.njit(function, error_model="numpy"))


def _bit_count(_typing: Any, word: Any) -> Any:
    """Give numba the signature and the code for counting a word's bits in one instruction."""
    return word(word), lambda _context, builder, _signature, words: builder.ctpop(words[0])


bit_count: Callable[[Any], int] = numba.extending.intrinsic(_bit_count)
