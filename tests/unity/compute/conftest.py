from pathlib import Path

import pytest

import shaderun
from tests.support.machine import require_adapter


@pytest.fixture
def load(workspace):
    """Saves a file with one kernel, ``Main``, whose thread is ``id``, and loads it."""

    def load(declarations, body, size="64, 1, 1"):
        head = "void Main(uint3 id : SV_DispatchThreadID, uint index : SV_GroupIndex)"
        text = f"#pragma kernel Main\n{declarations}\n[numthreads({size})] {head} {{\n{body}\n}}"
        Path("Test.compute").write_text(text, encoding="utf-8")
        return shaderun.load("Test.compute")

    return load


@pytest.fixture(params=["cpu", "gpu"])
def device(request):
    if request.param == "gpu":
        require_adapter()
    return request.param
