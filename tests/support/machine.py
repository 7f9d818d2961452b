"""Skips a test that needs what this machine lacks. Only ``.ci/run`` insists on having it all."""

import os

import pytest

from shaderun import gpu
from shaderun.diagnostics import Error


def lacking(reason):
    (pytest.fail if "SHADERUN_TEST_ALL" in os.environ else pytest.skip)(reason)


def require_adapter():
    try:
        gpu.adapter_name()
    except Error as failure:
        lacking(failure.diagnostics[0].message)
