"""The GPU's tests need wgpu and an adapter. They are skipped without, except in .ci/run."""

import pytest

from tests.support.machine import require_adapter


@pytest.fixture(autouse=True, scope="session")
def _adapter():
    require_adapter()
