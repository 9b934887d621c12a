"""Every force, written once, in plain arithmetic that runs as Python or compiled by numba.

Both ways must give the same bits, so that a seed does not depend on whether the compiler is done.
So a kernel calls only kernels and `math`, multiplies where it could raise to a power, and takes
`sqrt` where it could take `hypot`. Impulses and energies are for a unit of a piece's mass.
"""

from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])
KERNELS: list[Callable[..., Any]] = []


def kernel(function: F) -> F:
    """It stays plain Python, and is listed for compiler.py."""
    KERNELS.append(function)
    return function
