"""Opens the fastest adapter, and checks frames against its limits."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum, auto
from typing import Any

import wgpu
from wgpu.backends.wgpu_native.extras import set_instance_extras

from shaderun.gpu.errors import limit_error, unavailable
from shaderun.gpu.wgsl.stage import DeviceFeatures

Handle = Any
"""An object of wgpu, which publishes no types."""

# Each is asked for if the adapter has it, and only a frame that needs a missing one is refused.
_FOR_DEFERRAL = {"primitive-index", "subgroup", "vertex-writable-storage"}
_FEATURES = _FOR_DEFERRAL | {
    "depth32float-stencil8",
    "float32-blendable",
    "float32-filterable",
    "shader-early-depth-test",
}
_NVIDIA = 0x10DE
_HOPPER = re.compile(r"NVIDIA G?H\d+\b")
"""These cards run vertex and fragment shaders on only a few of their cores."""


class Deferral(StrEnum):
    """Which of the draws that can be are shaded in compute shaders. See ``deferral``."""

    NEVER = auto()
    HEAVY = auto()
    ALWAYS = auto()


class Device:
    def __init__(self) -> None:
        adapter = _adapter()
        self.name: str = adapter.summary
        self.features: set[str] = _FEATURES & adapter.features
        self.shader_features = DeviceFeatures(
            tests_depth_early="shader-early-depth-test" in self.features,
            like_direct3d=adapter.info["vendor_id"] == _NVIDIA,
        )
        try:
            self.native: Handle = adapter.request_device_sync(required_features=self.features)
        except RuntimeError as failure:
            raise unavailable(f"{self.name} cannot be opened", _cause(failure)) from None
        can_defer = self.features >= _FOR_DEFERRAL
        self.deferral = choose_deferral(self.name) if can_defer else Deferral.NEVER
        self.lost = False
        """A lost device draws nothing more, and a new one must be opened."""
        self.queue: Handle = self.native.queue
        self.limits: dict[str, int] = self.native.limits

    def check(self, limit: str, amount: int, what: str) -> None:
        """``what`` names the amount, as in "a texture's width"."""
        if amount > self.limits[limit]:
            raise limit_error(f"{what} is {amount}, and {self.name} allows {self.limits[limit]}")

    def require(self, feature: str, what: str) -> None:
        if feature not in self.features:
            raise limit_error(f"{self.name} has no {what}")

    def bind_group(self, layout: Handle, resources: Iterable[tuple[int, object]]) -> Handle:
        entries = [{"binding": binding, "resource": each} for binding, each in resources]
        return self.native.create_bind_group(layout=layout, entries=entries)

    @contextmanager
    def reporting_refusals(self) -> Iterator[None]:
        """Report failures that no limit predicts, such as lack of memory or a compiler error."""
        try:
            yield
        except wgpu.GPUError as failure:
            self.lost |= "device is lost" in str(failure)
            message = f"{self.name} cannot draw this frame"
            raise limit_error(message, None, _cause(failure)) from failure


def _adapter() -> Handle:
    if "XDG_RUNTIME_DIR" not in os.environ:
        # With no desktop, the Vulkan layer that looks for the desktop's card prints errors.
        os.environ.setdefault("NODEVICE_SELECT", "1")
    # wgpu's OpenGL back end cannot run our shaders. The caller may have set wgpu up already.
    with suppress(RuntimeError):
        set_instance_extras(backends=["Primary"])
    try:
        return wgpu.gpu.request_adapter_sync(power_preference="high-performance")
    except (RuntimeError, ValueError) as failure:
        reason = "no Vulkan, Metal or Direct3D 12 adapter was found"
        raise unavailable(reason, _cause(failure)) from None


def choose_deferral(adapter_name: str) -> Deferral:
    default = Deferral.HEAVY if _HOPPER.search(adapter_name) else Deferral.NEVER
    chosen = os.environ.get("SHADERUN_GPU_DEFER") or default
    if chosen not in list(Deferral):
        raise unavailable(f"SHADERUN_GPU_DEFER is '{chosen}'", f"use one of {', '.join(Deferral)}")
    return Deferral(chosen)


def _cause(failure: Exception) -> str:
    return " ".join(str(failure).rpartition("Caused by:")[2].split())
