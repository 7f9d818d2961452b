"""Runs a material's trials, and reports the worst of them with its pictures."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path

from shaderun import assets, engines
from shaderun.api.options import Options
from shaderun.diagnostics import UNSUPPORTED, Diagnostic
from shaderun.engine.translation import MaterialTranslation
from shaderun.files import Files, Store
from shaderun.lookup import Search, has_suffix
from shaderun.tools.comparison import amplified, levels_between
from shaderun.tools.files import Job
from shaderun.tools.gallery.entries import entry_of
from shaderun.tools.pages import picture_name
from shaderun.tools.translate.rows import Row
from shaderun.tools.translate.trials import LEVELS, Comparison, run_trial


@dataclass(frozen=True)
class Prover:
    """``after`` is the store that has the translation, and ``resources`` hold for both sides."""

    folder: Path
    options: Options
    after: Store
    resources: tuple[Path, ...]

    def __call__(self, material: MaterialTranslation) -> Row:
        path, name, diagnostics = material
        translator = next(
            x for x in engines.PROJECT_TRANSLATORS if has_suffix(path, x.PROJECT_SUFFIXES)
        )
        before, after = (self._search(each, path) for each in (self.options.store, self.after))
        trials = translator.trials(before, after, path, name)
        results = {each.label: run_trial(each, self.options.device) for each in trials}
        label, worst = max(results.items(), key=lambda x: (x[1].differs, x[1].is_blank))
        remark = f"{label}: {worst.share:.1%} of the covered pixels differ by over {LEVELS} levels"
        if worst.is_blank and not worst.differs:
            message = f"it is translated but not proved: {label} is blank for every input tried"
            diagnostics, remark = [Diagnostic(UNSUPPORTED, message, path), *diagnostics], ""
        job = Job(path, name)
        entry = entry_of(job, name, diagnostics, self.options.ignore)
        return Row(entry, (), self._save(worst, job), worst.differs, remark)

    def _search(self, store: Store, path: Path) -> Search:
        search = replace(self.options, store=store).search().for_input(path)
        return search._replace(resources=self.resources)

    def _save(self, shown: Comparison, job: Job) -> dict[str, str]:
        pictures = {"before": shown.before, "after": shown.after}
        if shown.differs:
            levels = levels_between(shown.before, shown.after)
            pictures["difference"] = amplified(shown.after, levels, LEVELS)
        names = {role: picture_name(job.material or "", repr(job), role) for role in pictures}
        for role, pixels in pictures.items():
            Files().write(
                self.folder / names[role], assets.encode_png(pixels), force=self.options.force
            )
        return names
