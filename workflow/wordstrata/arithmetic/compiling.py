"""Compile a function with Numba, once for each version of the code."""

from collections.abc import Callable
from typing import Any

from numba import njit

from wordstrata.files.fingerprint import code

# Numba's cache watches only a function's own file, and not what it takes from others.
VERSION = code("arithmetic", "clustering")


def compiled(**options: Any) -> Callable[[Callable], Any]:
    def compile_it(function: Callable) -> Any:
        function.__qualname__ += f"_{VERSION}"
        return njit(cache=True, nogil=True, **options)(function)

    return compile_it
