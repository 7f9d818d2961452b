"""Translates a project whose files change together, and writes them with a patch."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from shaderun.api.options import Options
from shaderun.diagnostics import Error
from shaderun.engine.translation import MaterialTranslation, ProjectTranslation, ProjectTranslator
from shaderun.files import BLANK_SEAL, Files, encode, sealed
from shaderun.files.files import MAX_FILE_BYTES
from shaderun.files.overlay import Overlay
from shaderun.tools.files import Job, find_files
from shaderun.tools.gallery.entries import entry_of
from shaderun.tools.pool import run_all
from shaderun.tools.translate.patch import file_patch, saved_like
from shaderun.tools.translate.rows import PATCH, Row, Translation

REPORT = "report.json"


def translate_project(
    translator: ProjectTranslator, given: Sequence[Path], folder: Path, options: Options
) -> Translation:
    """The outputs keep the folders that they would have below the project's common one."""
    earlier = _earlier_outputs(folder)
    hidden = Overlay.over(options.store, {Files().absolute(folder / x): None for x in earlier})
    options = replace(options, store=hidden)  # The output folder may lie in the project.
    found = [job.path for job in find_files(given, translator.PROJECT_SUFFIXES, hidden)]
    search = options.search().for_input(given[0])
    translation = translator.translate_project(search, given, found)
    files = search.files
    changes = {files.absolute(x): _change(files, x, text) for x, text in translation.texts.items()}
    starts = (files.absolute(x if files.is_folder(x) else x.parent) for x in given)
    top = Path(os.path.commonpath([*starts, *(each.parent for each in changes)]))
    outputs = {path.relative_to(top).as_posix(): new for path, (_, new) in changes.items()}
    root = _repository_around(top, files) or top
    patch = [f"Apply this with git apply. {BLANK_SEAL}\n\n".encode()]
    for path, (old, new) in sorted(changes.items()):
        patch += file_patch(path.relative_to(root).as_posix(), old, new)
    _write(outputs, sealed(b"".join(patch)), earlier, folder, files, options.force)
    after = Overlay.over(hidden, {path: new for path, (_, new) in changes.items()})
    rows = _prove(translation, after, folder, options)
    written = {name: _checksum(data) for name, data in sorted(outputs.items())}
    return Translation(rows, written, str(root) if outputs else None, translation.diagnostics)


def _change(files: Files, path: Path, text: str) -> tuple[bytes | None, bytes]:
    """A file's bytes before, if it exists, and after."""
    old = files.read(path, MAX_FILE_BYTES) if files.exists(path) else None
    return old, encode(text) if old is None else saved_like(old, text)


def _repository_around(folder: Path, files: Files) -> Path | None:
    return next((x for x in (folder, *folder.parents) if files.exists(x / ".git")), None)


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _earlier_outputs(folder: Path) -> dict[str, bool]:
    """The files that the last report lists, and whether each is still as it was written.

    They hold no seal, since they are meant to become the project's own.
    """
    files, listed = Files(), {}
    with suppress(Error, ValueError):
        if files.is_replaceable(folder / REPORT):
            listed = json.loads(files.read(folder / REPORT, MAX_FILE_BYTES)).get("files", {})
    inside = (
        x for x in listed if files.absolute(folder / x).is_relative_to(files.absolute(folder))
    )
    return {
        name: _checksum(files.read(folder / name, MAX_FILE_BYTES)) == listed[name]
        for name in inside
        if files.is_file(folder / name)
    }


def _write(
    outputs: Mapping[str, bytes],
    patch: bytes,
    earlier: Mapping[str, bool],
    folder: Path,
    inputs: Files,
    force: bool,
) -> None:
    """Nothing is written unless all can be. What an earlier run wrote, and this does not, goes."""
    files = Files()
    files.protect(inputs.inputs)
    for name in (*outputs, PATCH):
        files.require_writable(folder / name, force=force or earlier.get(name, False))
    for name, data in outputs.items():
        files.write(folder / name, data, force=True)
    for name in (x for x, is_untouched in earlier.items() if is_untouched and x not in outputs):
        files.remove(folder / name, force=True)
    if outputs:
        files.write(folder / PATCH, patch, force=force)
    else:
        files.remove(folder / PATCH)


def _prove(
    translation: ProjectTranslation, after: Overlay, folder: Path, options: Options
) -> list[Row]:
    def is_whole(material: MaterialTranslation) -> bool:
        return all(each.severity != "error" for each in material.diagnostics)

    prove = partial(_prove_one, folder, options, after, translation.resources)
    whole = list(filter(is_whole, translation.materials))
    results = run_all(prove, whole, "comparing", options.threads, options.time_limit)
    rows = []
    for each in translation.materials:
        result = next(results) if is_whole(each) else Error(*each.diagnostics)
        if isinstance(result, Error):
            job = Job(each.path, each.name)
            result = Row(entry_of(job, each.name, result.diagnostics, options.ignore))
        rows.append(result)
    return rows


def _prove_one(
    folder: Path,
    options: Options,
    after: Overlay,
    resources: tuple[Path, ...],
    material: MaterialTranslation,
) -> Row:
    from shaderun.tools.translate.proof import Prover  # noqa: PLC0415 (Only workers draw.)

    return Prover(folder, options, after, resources)(material)
