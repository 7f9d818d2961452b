import threading

import pytest

from shaderun.api.options import Options
from shaderun.preview import PreviewServer

SHADER = """Shader "Live <b>" {
    Properties {
        _MainTex ("Texture", 2D) = "white" {}
        _Blue ("Blue", Range(0, 1)) = 0.2
    }
    SubShader { Pass {
        CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        #include "UnityCG.cginc"
        #include "Shade.cginc"
        sampler2D _MainTex;
        float _Blue;
        struct v2f { float4 pos : SV_POSITION; float4 paint : COLOR; };
        v2f vert(appdata_full v) {
            v2f o; o.pos = UnityObjectToClipPos(v.vertex); o.paint = v.color; return o; }
        float4 frag(v2f i) : SV_Target {
            float3 mixed = float3(i.paint.r, GREEN, _Blue);  // <img src=x>
            return float4(mixed * tex2D(_MainTex, 0.5).rgb, 1);
        }
        ENDCG
    } }
}"""


@pytest.fixture
def server(tmp_path):
    """Previews a sphere of the colour (paint, GREEN, _Blue), times the texture."""
    (tmp_path / "Shade.cginc").write_text("#define GREEN 0.4\n")
    (tmp_path / "Live.shader").write_text(SHADER)
    options = Options(scene={"size": (128, 128)}, mesh="sphere", values={"_MainTex": "white"})
    with PreviewServer(tmp_path / "Live.shader", options) as running:
        threading.Thread(target=running.serve_forever, args=(0.02,), daemon=True).start()
        yield running
        running.shutdown()
