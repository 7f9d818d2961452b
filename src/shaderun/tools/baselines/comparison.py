"""How a picture differs from a stored one."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from shaderun import assets
from shaderun.api.image import Image
from shaderun.diagnostics import Error
from shaderun.diagnostics.text import plain
from shaderun.files import Files
from shaderun.scene import Tolerance


class Difference(NamedTuple):
    message: str
    pictures: dict[str, bytes]
    worst_pixel: tuple[int, int] | None = None


def compare(image: Image, baseline: Path, tolerance: Tolerance) -> Difference | None:
    """None if the pictures agree within the tolerance."""
    actual = image.pixels
    if not Files().exists(baseline):
        return _difference(f"there is no stored picture '{plain(str(baseline))}'", actual=actual)
    try:
        expected = assets.load_picture(baseline).levels[0][0]
    except Error as failure:
        return _difference(str(failure), actual=actual)
    if expected.dtype != np.uint8:
        expected = np.rint(expected.clip(0, 1) * 255).astype(np.uint8)
    if expected.shape != actual.shape:
        sizes = ["{1}x{0}".format(*each.shape) for each in (actual, expected)]
        message = f"the picture is {sizes[0]}, and the stored one {sizes[1]}"
        return _difference(message, expected=expected, actual=actual)
    if np.array_equal(actual, expected):
        return None
    distances = np.maximum(actual, expected) - np.minimum(actual, expected)
    levels = np.maximum.reduce([distances[..., channel] for channel in range(4)])
    count = int(np.count_nonzero(levels > tolerance.level))
    if count / levels.size <= tolerance.share:
        return None
    y, x = divmod(int(levels.argmax()), levels.shape[1])
    message = f"{count:,} of {levels.size:,} pixels ({count / levels.size:.3%}) differ"
    message += f" by more than {tolerance.level:g} levels" if tolerance.level else ""
    message += f", and {tolerance.share * 100:g}% may" if tolerance.share else ""
    message += f"; the worst is at {x},{y}: "
    message += f"{actual[y, x].tolist()} in place of {expected[y, x].tolist()}"
    marked = _amplified(actual, levels, tolerance.level)
    difference = _difference(message, expected=expected, actual=actual, difference=marked)
    return difference._replace(worst_pixel=(x, y))


def _difference(message: str, **pictures: NDArray[np.generic]) -> Difference:
    return Difference(message, {name: assets.encode_png(each) for name, each in pictures.items()})


def _amplified(
    actual: NDArray[np.uint8], levels: NDArray[np.uint8], allowed: float
) -> NDArray[np.uint8]:
    """Over a dim copy: blue where a difference is allowed, else red, and yellow at the worst."""
    marked = np.repeat(actual[..., 1:2] // 5, 3, axis=2)
    marked[levels > 0] = (40, 80, 200)
    wrong = levels > allowed
    marked[wrong] = (255, 0, 0)
    marked[wrong, 1] = levels[wrong].astype(np.int32) * 255 // int(levels.max())
    return marked
