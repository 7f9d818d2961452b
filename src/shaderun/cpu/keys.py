"""What a routine is found by: its kind, and the programs in its variant."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum

from shaderun import ir


class RoutineKind(Enum):
    """``generate.WRITERS`` has the function for each, whose parameters are its variant."""

    SCHEDULE = "schedule"
    BEGIN_TILE = "begin tile"
    FINISH_TILE = "finish tile"
    RASTERIZE = "rasterize"
    SHADE_VERTICES = "shade vertices"
    SHADE_QUADS = "shade quads"
    SAMPLE = "sample"


@dataclass(frozen=True)
class ProgramKey:
    """Stands for a program in a variant, and equals any that computes the same."""

    program: ir.Program

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ProgramKey) and repr(self) == repr(other)

    def __hash__(self) -> int:
        return hash(self.program.digest)

    def __repr__(self) -> str:
        return self.program.digest
