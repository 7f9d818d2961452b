import json
import os
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

from shaderun import assets


@pytest.mark.skipif(os.name != "posix", reason="Windows ends a process without a signal")
def test_ending_the_preview_names_a_file_with_the_paint(tmp_path):
    (tmp_path / "A.shader").write_text('Shader "A" { SubShader { Pass { } } }', "utf-8")
    command = [sys.executable, "-m", "shaderun", "preview", "A.shader", "--no-browser"]
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    dab = {"x": 384, "y": 384, "radius": 99, "channel": 0, "value": 0.25, "strength": 1}
    with subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE) as server:
        try:
            address = server.stdout.readline().decode().strip().replace("/?", "/frame?")
            request = json.dumps({"dabs": [dab]}).encode()
            build_opener(ProxyHandler({})).open(address, request).close()
        finally:
            server.terminate()
        (path,) = tmp_path.glob("shaderun-paint-*/*.ply") if not server.wait() else ()
        assert str(path).encode() in server.stdout.read()
    colors = assets.load_mesh(path).submeshes[0].attributes["COLOR0"]
    assert colors.min(axis=0) == pytest.approx((0.25, 0, 0, 0), abs=0.01)
    assert (colors[:, 0] == 1).mean() > 0.5  # What the brush missed stays white.
