"""Runs geometry and tessellation programs as dispatches, so that no back end has to.

``chain`` links a draw's programs, and ``kernels`` rewrites each as a compute program. ``objects``
runs them for one object, with ``assembly`` before and the ``tessellator`` and ``results`` between
them. ``frames`` puts a plain draw of the last stage's vertices in place of the original.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from shaderun.pipeline import Frame, Pass, Step


def amplify(frame: Frame, run: Callable[[Sequence[Step]], None], in_frame: bool = False) -> Frame:
    """The frame with only vertex and fragment programs. ``run`` is that of a back end.

    With ``in_frame``, the dispatches after the tessellator become steps of the frame, so that their
    results stay on a card. Every primitive that a geometry program could make is then drawn, and
    those that it did not make are put behind the eye.
    """
    if not any(x.stages for step in frame.steps if isinstance(step, Pass) for x in step.draws):
        return frame
    from shaderun.amplification.frames import Amplifier  # noqa: PLC0415 (Few frames need it.)

    return Amplifier(frame, run, in_frame=in_frame).amplified_frame()
