"""Fragments as a terminal shows them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from shaderun.tools.explain.fragments import Fragment, Step, Value

_REPEATS_SHOWN = 3
_OUTCOMES = {
    "drawn": "drawn",
    "discard": "discarded by the shader",
    "stencil": "failed the stencil test",
    "depth": "failed the depth test",
}


def format_fragments(fragments: Sequence[Fragment], every_step: bool) -> Iterator[str]:
    """Unless ``every_step``, an assignment in a loop is shown the first few times and the last."""
    for number, fragment in enumerate(fragments, 1):
        name = ": ".join(filter(None, (fragment.object, fragment.draw)))
        yield from ("", f"{number}. {name}")
        yield from (f"  {line}" for line in _fragment(fragment, every_step))


def format_value(value: Value) -> str:
    match value:
        case list() | tuple():
            return f"({', '.join(map(format_value, value))})"
        case bool():
            return str(value).lower()
        case float():
            return f"{value:.4g}"
    return "_" if value is None else str(value)


def _fragment(fragment: Fragment, every_step: bool) -> Iterator[str]:
    for vertex in fragment.vertices:
        yield f"vertex {vertex.number}"
        inner = [*_table("in", vertex.inputs), *_steps(vertex.steps, every_step)]
        yield from (f"  {line}" for line in (*inner, *_table("out", vertex.outputs)))
    if every_step or not fragment.steps:  # Otherwise the first steps give them by their names.
        yield from _table("in", fragment.inputs)
    yield from _steps(fragment.steps, every_step)
    yield from _table("from", fragment.contributions)
    yield f"output {format_value(fragment.output)}"
    outcome = _OUTCOMES[fragment.outcome]
    if fragment.samples != [0]:
        outcome += f" at samples {', '.join(map(str, fragment.samples))}"
    if fragment.outcome == "drawn":
        outcome += f": {format_value(fragment.before)} becomes {format_value(fragment.after)}"
    elif fragment.outcome == "depth":
        outcome += f": its depth is {fragment.depth}, against {fragment.stored_depth}"
    yield outcome


def _table(heading: str, values: Mapping[str, Value]) -> Iterator[str]:
    width = max(map(len, values), default=0)
    return (f"{heading} {name:<{width}}  {format_value(value)}" for name, value in values.items())


def _steps(steps: Sequence[Step], every_step: bool) -> Iterator[str]:
    file = None
    for is_shown, run in groupby(_marked(steps), lambda marked: marked[1] or every_step):
        members = [step for step, _ in run]
        if not is_shown:
            yield f"      ... {len(members):,} more steps; --all shows them"
            continue
        for (name, line, source), on_line in groupby(members, lambda x: (x.file, x.line, x.source)):
            if name != file:
                yield (file := name)
            yield f"{line:>5} | {source.strip()}"
            yield from (f"      |     {x.name} = {format_value(x.value)}" for x in on_line)


def _marked(steps: Sequence[Step]) -> Iterator[tuple[Step, bool]]:
    """Each step, and whether it is among the first or is the last at its place."""
    places = [(step.file, step.line, step.column, step.name) for step in steps]
    totals, seen = Counter(places), Counter[object]()
    for step, place in zip(steps, places, strict=True):
        seen[place] += 1
        yield step, seen[place] <= _REPEATS_SHOWN or seen[place] == totals[place]
