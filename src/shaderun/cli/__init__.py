"""The ``shaderun`` command.

Each command is a module here, with ``configure(parser)`` and ``run(arguments) -> exit status``.
Only the chosen one is imported, since start-up is most of the time that a small job takes.
"""

from __future__ import annotations

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

import shaderun
from shaderun.cli.interrupts import INTERRUPTED, end_soon_after_ctrl_c
from shaderun.cli.output import print_failure
from shaderun.cli.parser import CommandParser
from shaderun.cores import collect_rarely
from shaderun.tools.failures import as_error, exit_status

COMMANDS = {
    "render": "draw a shader, a material, a mesh or a scene file",
    "check": "compile files or folders and report their problems",
    "inspect": "list a file's materials, properties, passes and keywords",
    "gallery": "draw every material in folders, as a page of thumbnails",
    "translate": "rewrite Ogre's Cg for GLSL and HLSL, and Shader Graphs as shaders",
    "test": "compare scene files with their stored pictures",
    "diff": "show what looks different between git revisions",
    "explain": "say why a pixel has its colour",
    "preview": "serve a live page to orbit, tweak, paint and debug",
    "lsp": "run a language server, for an editor",
}
_BROKEN_PIPE = 141  # What a shell reports for SIGPIPE.


def main() -> NoReturn:
    """The entry point. It changes process-wide settings, which ``run`` leaves alone."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start threads we never use.
    collect_rarely()
    end_soon_after_ctrl_c()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    status = run(sys.argv[1:])
    gc.freeze()  # Skips the garbage collections at exit.
    sys.exit(status)


def run(words: Sequence[str]) -> int:
    """Carry out a command line, and return its exit status."""
    arguments = argparse.Namespace()
    try:
        arguments = parse(words)
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print_failure(words, (), is_interrupted=True)
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _BROKEN_PIPE
    except Exception as exception:
        failure = as_error(exception, getattr(arguments, "target", None))
        print_failure(words, failure.diagnostics)
        return exit_status(failure.diagnostics)
    return status


def command_parser(name: str) -> CommandParser:
    command = import_module(f"shaderun.cli.{name}")
    parser = CommandParser(f"shaderun {name}", description=command.__doc__, allow_abbrev=False)
    parser.set_defaults(run=command.run)
    command.configure(parser)
    parser.add_ignore_option()
    return parser


def parse(words: Sequence[str]) -> argparse.Namespace:
    if words and words[0] in COMMANDS:
        return command_parser(words[0]).parse(words[1:])
    parser = CommandParser("shaderun", description=shaderun.__doc__)
    parser.add_argument("--version", action="version", version=f"shaderun {shaderun.__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    parser.parse_args(words)
    parser.print_help(sys.stderr)
    raise SystemExit(2)
