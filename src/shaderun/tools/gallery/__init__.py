"""Draws the materials and prefabs under some folders, as a page and a ``report.json``."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from shaderun import engines
from shaderun.api.options import Options
from shaderun.diagnostics import Diagnostic, Error, error, warning
from shaderun.diagnostics.silencing import is_silenced
from shaderun.files import Files, Name
from shaderun.lookup import has_suffix, listed
from shaderun.tools.files import Job, find_files, folders_among
from shaderun.tools.gallery.entries import Entry, entry_of
from shaderun.tools.pages import materials_report, page, remove_old_pictures
from shaderun.tools.pool import run_all

if TYPE_CHECKING:
    from concurrent.futures import Executor

THUMBNAIL_SIZE = (256, 256)
LARGE_SIZE = (768, 768)
"""That of an opened card's picture, unless a size is asked for."""
SECONDS_PER_PICTURE = 60
"""The default time limit, so that one shader cannot stall a gallery."""

_SUFFIXES = (*engines.MATERIAL_SUFFIXES, *engines.PREFAB_SUFFIXES, *engines.LEVEL_SUFFIXES)


def draw_gallery(
    paths: Sequence[Name], folder: Path, options: Options, executor: Executor | None = None
) -> list[Entry]:
    options = replace(options, trees=folders_among(paths, options.store))
    found = find_files(paths, _SUFFIXES, options.store)
    if not found:
        raise error("missing-file", f"there is no {listed(_SUFFIXES)} file here")
    files, report, index = Files(), folder / "report.json", folder / "index.html"
    files.require_writable(report, index, force=options.force)
    cards = list(_one_for_each_material(found, options, executor))
    jobs = [each for each in cards if isinstance(each, Job)]
    threads = options.threads if len(jobs) == 1 else 1
    each = replace(options, scene={"size": THUMBNAIL_SIZE, **options.scene}, threads=threads)
    large_size = None if "size" in options.scene else LARGE_SIZE
    draw = partial(_draw, folder=folder, options=each, large_size=large_size)
    results = run_all(draw, jobs, "drawing", options.threads, options.time_limit, executor)
    drawn = {
        job: entry_of(job, job.material, result.diagnostics)
        if isinstance(result, Error)
        else result
        for job, result in zip(jobs, results, strict=True)
    }
    entries = list(filter(None, (drawn[x] if isinstance(x, Job) else x for x in cards)))
    if options.material and not entries:
        raise error("unknown-material", f"there is no material '{options.material}' here")
    files.write(report, materials_report([x.as_json() for x in entries]), force=options.force)
    files.write(index, _page(entries), force=options.force)
    pictures = {file for entry in entries for file in (entry.image, entry.large_image)}
    remove_old_pictures(folder, pictures, files)
    return entries


def unused_values(entries: Iterable[Entry], options: Options) -> list[Diagnostic]:
    applied = {name for entry in entries for name in entry.applied}
    unused = [name for name in options.values if name not in applied]
    found = (warning("unknown-property", f"no drawn material has '{each}'") for each in unused)
    return [each for each in found if not is_silenced(each, options.ignore)]


def _one_for_each_material(
    found: Sequence[Job], options: Options, executor: Executor | None
) -> Iterator[Job | Entry]:
    """A block that may have been meant for a material is not drawn, and gets its entry at once."""
    infos = (engine.INFO for engine in engines.ENGINES.values())
    suffixes = tuple(each for info in infos if info.has_scripts for each in info.material_suffixes)
    scripts = [job for job in found if has_suffix(job.path, suffixes) and not job.material]
    read = partial(_read_script, options=options)
    lists = run_all(read, scripts, "reading", options.threads, executor=executor)
    contents = dict(zip(scripts, lists, strict=True))
    for job in found:
        script, chosen = contents.get(job), Job.of(job.path, options.material).material
        if not isinstance(script, list):
            yield job  # If the file could not be read, drawing it says why.
            continue
        for name, problem in script:
            if chosen in (None, name):
                yield entry_of(job, name, [problem]) if problem else Job(job.path, name)


def _read_script(job: Job, options: Options) -> list[tuple[str, Diagnostic | None]]:
    """The name of each material, and of each block that the engine passes over with the reason."""
    search = options.search().for_input(job.path)
    catalog = engines.engine_of_file(job.path, search.files).Catalog(search)
    ignored = (*options.ignore, *search.configuration.ignored)
    lost = (each for each in catalog.passed_over(job.path) if not is_silenced(each[1], ignored))
    return [
        *((name, None) for name in catalog.names_in(job.path)),
        *((name, replace(problem, severity="error")) for name, problem in lost),
    ]


def _draw(
    job: Job, folder: Path, options: Options, large_size: tuple[int, int] | None
) -> Entry | None:
    # The parent process does not import what drawing needs, so the workers start sooner.
    from shaderun.tools.gallery.thumbnails import draw_thumbnail  # noqa: PLC0415

    return draw_thumbnail(job, folder, options, large_size)


def _page(entries: Sequence[Entry]) -> bytes:
    """Cards name their files from the folder that they all share, which a search would match."""
    paths = [Files().absolute(entry.file) for entry in entries]
    tops = {each.anchor for each in paths}  # Windows's drives have no folder in common.
    top = os.path.commonpath([each.parent for each in paths]) if len(tops) == 1 else None
    places = [each.relative_to(top) if top else each for each in paths]
    counts = Counter(entry.status for entry in entries)
    return page("gallery.html", cards=list(zip(entries, places, strict=True)), counts=counts)
