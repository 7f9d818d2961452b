"""Draws every material under some folders on both back ends, and compares the pictures.

    python -m conformance.back_ends FOLDER... [--most N] [--pictures DIR]

Each .shader and each Ogre material gets its default scene. Two pictures are the same if at most
0.5% of their pixels differ by more than 3 levels.

Some shaders magnify rounding, such as ``frac(sin(x) * 43758)``, and no two cards agree on them.
They are told apart on the CPU alone: their picture changes when every result that Direct3D lets a
card approximate, interpolation included, is moved by a few units in its last place.
"""

from __future__ import annotations

import argparse
import random
from collections import Counter
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path

import numpy as np

import shaderun
from shaderun import cpu, gpu, ir, ogre
from shaderun.ir import Op, Type, nodes
from shaderun.ir.rewrite import Rewriter
from shaderun.pipeline import Draw, Pixels
from shaderun.tools.files import Job, find_files
from shaderun.tools.pages import safe_name
from shaderun.tools.pool import run_all

SAME, MAGNIFIES, DIFFERS = "same", "magnifies rounding", "differs"
REFUSED, NOT_DRAWN = "refused by the GPU", "not drawn on the CPU"

_LEVEL, _SHARE = 3, 0.005
_SIZE = (256, 256)
_APPROXIMATE = {Op.DIVIDE, Op.SQRT, Op.EXP2, Op.LOG2, Op.SIN, Op.COS, Op.FMA}
_NUDGE = 1 - 2**-22


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--most", type=int, help="take a seeded sample of this many from a folder")
    parser.add_argument("--pictures", type=Path, help="save the CPU's, the GPU's and the gap")
    parser.add_argument("--workers", type=int, help="default: one for each core")
    options = parser.parse_args()
    jobs = [job for folder in options.folders for job in _jobs(folder, options.most)]
    judge = partial(_judge, pictures=options.pictures)
    counts: Counter[str] = Counter()
    for job, result in zip(jobs, run_all(judge, jobs, "drawing", options.workers), strict=True):
        verdict, detail = (REFUSED, result) if isinstance(result, shaderun.Error) else result
        counts[verdict] += 1
        if verdict not in (SAME, NOT_DRAWN):
            print(f"{verdict}: {job.path} {job.material or ''}: {detail}", flush=True)
    judged = counts[SAME] + counts[DIFFERS] + counts[REFUSED]
    print(f"\n{gpu.adapter_name()}:", ", ".join(f"{n} {name}" for name, n in counts.most_common()))
    print(f"{counts[SAME]} of {judged} are the same: {counts[SAME] / max(judged, 1):.1%}")


def _jobs(folder: Path, most: int | None) -> list[Job]:
    jobs = find_files([folder], (".shader",))
    if scripts := find_files([folder], (".material",)):
        resources = ogre.Resources(folder)
        jobs += (
            Job(path, name) for path, _ in scripts for name in resources.index.materials_in(path)
        )
    chosen = set(random.Random(0).sample(jobs, min(most or len(jobs), len(jobs))))
    return [job for job in jobs if job in chosen]


def _judge(job: Job, pictures: Path | None) -> tuple[str, str]:
    try:
        frame = shaderun.make_scene(job.path, material=job.material, size=_SIZE).frame()
        on_cpu = cpu.render(frame, 1)
    except Exception:  # The galleries count these, by cause.
        return NOT_DRAWN, ""
    on_gpu = gpu.render(frame)
    share = _share_apart(on_cpu, on_gpu)
    if share <= _SHARE:
        return SAME, ""
    by_rounding = _share_apart(on_cpu, cpu.render(frame.map_draws(_nudged), 1))
    verdict = MAGNIFIES if by_rounding > _SHARE else DIFFERS
    if pictures:
        gap = np.minimum(16 * _gap(on_cpu, on_gpu), 255).astype(np.uint8)
        name = safe_name(job.material or job.path.stem, repr(job))
        together = np.hstack([on_cpu, on_gpu, gap])[..., :3]
        shaderun.Image(together).save(pictures / verdict.split()[0] / f"{name}.png")
    return verdict, f"{share:.2%} of pixels, and {by_rounding:.2%} by rounding alone"


def _gap(first: Pixels, second: Pixels) -> Pixels:
    return np.abs(first.astype(np.int16) - second)


def _share_apart(first: Pixels, second: Pixels) -> float:
    return float((_gap(first, second).max(axis=2) > _LEVEL).mean())


def _nudged(draw: Draw) -> Draw:
    vertex, *stages, fragment = (x.with_program(_Nudger(x.program).run()) for x in draw.shadings)
    return replace(draw, vertex=vertex, stages=tuple(stages), fragment=fragment)


class _Nudger(Rewriter):
    def run(self) -> ir.Program:
        if self.program.stage is ir.Stage.FRAGMENT:
            for each in self.program.inputs:
                if each.interpolation is not ir.Interpolation.FLAT and each.port[0] != ir.POSITION:
                    self._nudge(each)
        return super().run()

    def statement(self, old: nodes.Statement) -> None:
        super().statement(old)
        if isinstance(old, nodes.Operation) and old.op in _APPROXIMATE and old.type is Type.FLOAT:
            self._nudge(old)

    def _nudge(self, old: ir.Value) -> None:
        nudge = self.builder.constant(_NUDGE, Type.FLOAT)
        self._values[old] = self.builder.apply(Op.MULTIPLY, self.value(old), nudge)


if __name__ == "__main__":
    import_module(__spec__.name).main()  # Workers cannot import __main__.
