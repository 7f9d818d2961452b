"""What the rest of shaderun knows of a compute shader, whichever engine it belongs to."""

from __future__ import annotations

import math
import operator
from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple, SupportsIndex

from shaderun import ir
from shaderun.configuration import Device
from shaderun.diagnostics import error, limit_exceeded
from shaderun.pipeline import Dispatch, Step
from shaderun.scene.material import Material

MAX_GROUPS = 65_535
"""Along each axis, as in Direct3D."""
MAX_DISPATCH_THREADS = 1 << 30
_LEAST_GROUP = 16
"""A smaller group may still take this many lanes."""

Counts = SupportsIndex | Sequence[SupportsIndex]


class Launch(NamedTuple):
    """A dispatch, and what brings its results into the user's arrays afterwards."""

    step: Dispatch
    finish: Callable[[], None]


class ComputeShader(Material):
    """Kernels with their values. In a scene it is an image effect, which shows what one wrote.

    Buffers and textures may be NumPy arrays. They are not copied, and clones share them.
    """

    run_steps: Callable[[Sequence[Step], Device, int | None], None]
    """A back end, which whoever loads the shader supplies."""

    @property
    @abstractmethod
    def kernels(self) -> tuple[str, ...]: ...

    @property
    @abstractmethod
    def kernel(self) -> str:
        """The one that is drawn."""

    @property
    @abstractmethod
    def can_draw(self) -> bool:
        """Whether that kernel writes a 2D texture."""

    @property
    @abstractmethod
    def reads_picture(self) -> bool:
        """Whether that kernel reads a texture for which the picture so far would stand in."""

    @abstractmethod
    def group_size(self, kernel: str) -> ir.Size:
        """The kernel's ``numthreads``."""

    @abstractmethod
    def count(self, name: str) -> int:
        """The counter of a buffer, such as how many elements have been appended to it."""

    @abstractmethod
    def set_count(self, name: str, count: int) -> None: ...

    @abstractmethod
    def launch(self, kernel: str, groups: ir.Size) -> Launch: ...

    @abstractmethod
    def traced_step(self, kernel: str, groups: ir.Size) -> Dispatch:
        """For the debugger. It works on copies, and what has not been set reads as zero."""

    def dispatch(
        self, kernel: str, groups: Counts, *, device: Device = "cpu", threads: int | None = None
    ) -> None:
        """Run a kernel for so many groups along x, y and z. Arrays that it writes change in place.

        ``threads`` is the most threads of the processor to use, which does not affect the result.
        """
        launch = self.launch(kernel, self.checked_groups(kernel, groups))
        self.run_steps([launch.step], device, threads)
        launch.finish()

    def checked_groups(self, kernel: str, groups: Counts) -> ir.Size:
        counts = three_counts(groups, "the groups", 1)
        if max(counts) > MAX_GROUPS:
            raise limit_exceeded("the number of groups along one axis", MAX_GROUPS, self.path)
        group = max(math.prod(self.group_size(kernel)), _LEAST_GROUP)
        if math.prod(counts) * group > MAX_DISPATCH_THREADS:
            raise limit_exceeded("the number of threads", MAX_DISPATCH_THREADS, self.path)
        return counts


def three_counts(given: Counts, what: str, default: int) -> ir.Size:
    """From up to three. An axis that is left out has the default."""
    try:
        numbers = list(map(operator.index, given if hasattr(given, "__len__") else [given]))  # type: ignore[arg-type]
    except TypeError:
        numbers = []
    if not 0 < len(numbers) <= 3 or min(numbers) < 0:
        message = f"{what} must be up to three whole numbers from 0, not {given!r:.80}"
        raise error("bad-value", message)
    x, y, z = [*numbers, default, default][:3]
    return x, y, z
