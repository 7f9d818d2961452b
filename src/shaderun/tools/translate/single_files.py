"""Translates files that each stand alone, such as Shader Graphs.

They need no proof: what is drawn for the input is the very text that is saved.
"""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from shaderun import engines
from shaderun.api.options import Options
from shaderun.diagnostics import Error
from shaderun.files import Files, encode, sealed
from shaderun.lookup import has_suffix
from shaderun.tools.files import Job
from shaderun.tools.gallery.entries import entry_of
from shaderun.tools.pool import run_all
from shaderun.tools.translate.rows import Row


def translate_each(jobs: Sequence[Job], folder: Path, options: Options) -> list[Row]:
    """The outputs keep the folders that their inputs have below their common one."""
    top = Path(os.path.commonpath([Files().absolute(job.path).parent for job in jobs]))
    translate = partial(_translate, top=top, folder=folder, options=options)
    results = run_all(translate, jobs, "translating", options.threads, options.time_limit)
    return [
        Row(entry_of(job, None, result.diagnostics)) if isinstance(result, Error) else result
        for job, result in zip(jobs, results, strict=True)
    ]


def _translate(job: Job, top: Path, folder: Path, options: Options) -> Row:
    search = options.search().for_input(job.path)
    below = search.files.absolute(job.path).parent.relative_to(top)
    translator = next(x for x in engines.TRANSLATORS if has_suffix(job.path, x.TRANSLATED_SUFFIXES))
    name, texts, diagnostics = translator.translate_file(search, job.path, folder / below)
    entry = entry_of(job, name, diagnostics, options.ignore)
    if entry.status != "ok":
        return Row(entry)
    outputs = {below / file: sealed(encode(text)) for file, text in texts.items()}
    search.files.require_writable(*(folder / each for each in outputs), force=options.force)
    for path, data in outputs.items():
        search.files.write(folder / path, data, force=options.force)
    return Row(entry, [each.as_posix() for each in outputs])
