"""Runs the snippets of each page in order, in a folder that has a copy of ``examples``.

A block whose first line is a comment with a file name is saved as that file. Otherwise Python
blocks are executed, and so are the ``shaderun`` and ``pytest`` commands of ``sh`` blocks.
The page of diagnostics has a test of its own.
"""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

import shaderun
from shaderun import cli

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/**/*.md")])
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
RUNNABLE = [page for page in PAGES if page.name != "diagnostics.md"]


def run_line(line, command):
    for part in line.split(" && "):
        match shlex.split(part, comments=True):
            case ["shaderun", "preview", *words]:  # It would serve for ever.
                assert Path(cli.parse(["preview", *words]).target).exists()
            case ["shaderun", *words]:
                outcome = command(words)
                assert outcome.status == 0, f"{part}\n{outcome.out}{outcome.err}"
            case ["pytest", file, *words] if Path(file).exists():
                subprocess.run([sys.executable, "-m", "pytest", file, *words], check=True)


@pytest.mark.parametrize("page", RUNNABLE, ids=lambda page: page.name)
def test_the_snippets_work(page, command, workspace):
    shutil.copytree(ROOT / "examples", workspace / "examples")
    names = {}
    for language, code in BLOCK.findall(page.read_text("utf-8")):
        if named := re.match(r"(?:#|//) ([\w/.-]+\.\w+)\n", code):
            Path(named[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(named[1]).write_text(code, "utf-8")
            if named[1].endswith(".scene.toml"):
                assert shaderun.render(named[1], size=(16, 16)).pixels[..., :3].any()
        elif language == "python":
            exec(compile(code, page.name, "exec"), names)
        elif language == "sh":
            for line in code.replace("\\\n", "").splitlines():
                run_line(line, command)
        elif language == "yaml":
            assert yaml.safe_load(code)
            for line in re.findall(r"run: shaderun (.*)", code):
                assert cli.parse(shlex.split(line)).run


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    prose = re.sub(r"`[^`]*`", "", BLOCK.sub("", page.read_text("utf-8")))
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_reference_names_every_option_and_key():
    from shaderun import scene
    from shaderun.api import scene_file

    manual = "".join(page.read_text("utf-8") for page in PAGES)
    for name in cli.COMMANDS:
        usage = cli.command_parser(name).format_usage()
        assert [each for each in re.findall(r"--[\w-]+", usage) if each not in manual] == []
    kinds = (
        scene.SceneDescription,
        scene.Camera,
        scene.Light,
        scene.Object,
        scene.Fog,
        scene.Tolerance,
    )
    keys = {key for kind in kinds for key in scene_file.keys_of(kind)}
    page = (ROOT / "docs/manual/scene-files.md").read_text("utf-8")
    assert [key for key in keys if not re.search(rf"`\[*{key}\]*`", page)] == []
