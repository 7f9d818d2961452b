"""The errors for a frame that a GPU cannot draw. Nothing falls back to the CPU by itself."""

from shaderun.diagnostics import Error, Place, error

_USE_THE_CPU = 'to draw without a GPU, use --device cpu (in Python, device="cpu")'


def unavailable(reason: str, *notes: str) -> Error:
    return error("gpu-unavailable", f"cannot draw on a GPU: {reason}", None, *notes, _USE_THE_CPU)


def limit_error(message: str, place: Place = None, *notes: str) -> Error:
    return error("gpu-limit", message, place, *notes, _USE_THE_CPU)
