"""Lays pictures out for a person to look over."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

_CAPTION = 12


def contact_sheet(cells: Sequence[tuple[str, NDArray]], columns: int) -> Image.Image:
    """Each cell is a caption and a picture in levels of 255. The pictures are of one size."""
    height, width = cells[0][1].shape[:2] if cells else (0, 1)
    height += _CAPTION
    rows = max(-(-len(cells) // columns), 1)
    sheet = Image.new("RGB", (columns * width, rows * height))
    for index, (caption, pixels) in enumerate(cells):
        cell = Image.new("RGB", (width, height))
        cell.paste(Image.fromarray(pixels.clip(0, 255).astype(np.uint8)), (0, _CAPTION))
        ImageDraw.Draw(cell).text((0, 0), ascii(caption)[1:-1])
        sheet.paste(cell, (index % columns * width, index // columns * height))
    return sheet
