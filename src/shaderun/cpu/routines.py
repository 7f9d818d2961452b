"""Loads a routine's machine code from the disk cache, generating it first if it is not there."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass

import llvmlite

from shaderun import cache
from shaderun.cpu.machine import Machine
from shaderun.cpu.variants import RoutineKind

_HEADER = 4


@dataclass(frozen=True, eq=False)
class Routine:
    """The code stays loaded for as long as this object lives."""

    address: int
    spill_slots: int
    owner: object


def load_routine(machine: Machine, kind: RoutineKind, *variant: Hashable) -> Routine:
    def compiled() -> bytes:
        from shaderun.cpu.generate import generate  # noqa: PLC0415 (Only on a cache miss.)

        text, spill_slots = generate(machine, kind, variant)
        return spill_slots.to_bytes(_HEADER) + machine.compile(text)

    version = llvmlite.__version__, cache.code_version("cpu", "ir", "pipeline")
    key = cache.make_key(*version, repr(machine), kind, repr(variant))
    entry = cache.remember(key, compiled)
    owner, address = machine.load(entry[_HEADER:])
    return Routine(address, int.from_bytes(entry[:_HEADER]), owner)
