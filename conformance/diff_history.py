"""Holds ``shaderun diff`` to drawing everything twice, over a repository's last commits.

    python -m conformance.diff_history REPOSITORY [--commits 20] [--size 48]

Each commit is checked out in a clone and drawn whole by ``gallery``. ``diff`` then runs with the
newest commit checked out, so that both its sides come from git. It fails if ``diff`` misses one.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

Target = tuple[str, str]


def git(folder: Path, *words: str) -> str:
    return subprocess.check_output(["git", "-C", folder, *words], text=True)


def rows_of(clone: Path, out: Path, *words: str) -> list[dict]:
    command = [sys.executable, "-m", "shaderun", *words, "-o", out]
    subprocess.run(command, cwd=clone, capture_output=True)
    return json.loads((out / "report.json").read_text())["materials"]


def all_pictures(clone: Path, commit: str, out: Path, size: str) -> dict[Target, bytes | None]:
    # Git fails if the repository lacks some blobs, but it has checked out the rest by then.
    subprocess.run(["git", "-C", clone, "checkout", "--force", commit], capture_output=True)
    assert git(clone, "rev-parse", "HEAD").strip() == commit
    return {
        (Path(row["file"]).as_posix(), row["name"]): row["image"]
        and (out / row["image"]).read_bytes()
        for row in rows_of(clone, out, "gallery", ".", "--size", size)
    }


def missed(differing: set[Target], rows: list[dict]) -> set[Target]:
    """A file that is one target may go by another name on each side, so its path is enough."""
    found = [row for row in rows if row["status"] != "same" or row["moved_from"]]
    named = {(file, row["name"]) for row in found for file in (row["file"], row["moved_from"])}
    files = {file for file, _ in named if file and not file.endswith(".material")}
    return {target for target in differing - named if target[0] not in files}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("--commits", type=int, default=20)
    parser.add_argument("--size", default="48")
    options = parser.parse_args()
    misses = 0
    with TemporaryDirectory() as folder:
        scratch, clone = Path(folder), Path(folder, "clone")
        git(Path(), "clone", "--no-checkout", "--shared", str(options.repository), str(clone))
        log = git(clone, "rev-list", "--first-parent", f"-{options.commits + 1}", "HEAD")
        commits = log.split()[::-1]
        drawn = {x: all_pictures(clone, x, scratch / x, options.size) for x in commits}
        print("commit    targets  differ  drawn by diff  missed")
        for old, new in pairwise(commits):
            differing = {target for target, _ in drawn[old].items() ^ drawn[new].items()}
            rows = rows_of(clone, scratch / f"diff-{new}", "diff", old, new, "--size", options.size)
            lost = missed(differing, rows)
            misses += len(lost)
            counts = f"{len(drawn[new]):7}  {len(differing):6}  {len(rows):13}  {len(lost):6}"
            print(f"{new[:8]}  {counts}", *sorted(lost), flush=True)
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main())
