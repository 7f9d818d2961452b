import numpy as np
import pytest

from shaderun import cpu, hlsl, ir
from shaderun.assets import Texture
from shaderun.pipeline import Binding
from shaderun.scene import Camera
from tests.support.back_ends import computed, shading
from tests.support.unity_includes import including
from tests.support.unity_scenes import FACING, flat, material, picture, quad, sun

# As desktop shaders may be: the input is not named `v`, and no world position is passed.
RECEIVER = """Pass {
    Tags { "LightMode" = "ForwardBase" }
    CGPROGRAM
    #pragma vertex vert
    #pragma fragment frag
    #pragma multi_compile_fwdbase
    #include "UnityCG.cginc"
    #include "AutoLight.cginc"
    struct v2f { float4 pos : SV_POSITION; SHADOW_COORDS(0) };
    v2f vert(float4 corner : POSITION)
    {
        v2f o;
        o.pos = UnityObjectToClipPos(corner);
        TRANSFER_SHADOW(o)
        return o;
    }
    float4 frag(v2f i) : SV_Target { UNITY_LIGHT_ATTENUATION(lit, i, 0) return lit; }
    ENDCG
}"""


@pytest.mark.parametrize(
    "camera", [FACING, Camera((0, 0, -2), fov=2 * np.degrees(np.arctan(0.25)))]
)
def test_the_suns_shadow_needs_only_the_clip_position(camera):
    """The caster is out of sight, 1 above and 1 before the left third of the quad."""
    caster = flat((1, 1, 1, 1), rest='Fallback "VertexLit"')
    placed = quad(caster, position=(-0.5, 1, -1), scale=(2 / 3, 1.2, 1))
    light = sun(facing=np.sqrt(0.5), shadows=True)
    row = picture(material(RECEIVER), placed, light, camera=camera)[4, :, 0]
    np.testing.assert_array_equal(row, np.arange(9) >= 3)


@pytest.mark.parametrize(("name", "reach"), [("PCF3x3", 1.5), ("PCF5x5", 2.5), ("PCF7x7", 3.5)])
def test_a_filter_gives_the_share_of_its_tent_that_is_lit(name, reach):
    """The map's right half is far away. The receiver crosses the middle in steps of a quarter."""
    code = f"""float4 main(float4 pixel : SV_POSITION) : SV_Target
        {{ return UnitySampleShadowmap_{name}(float4(0.25 + pixel.x / 64, 0.3, 0.5, 1), 0); }}"""
    unit = including(["UnityShadowLibrary.cginc"], code, "SPOT", "SHADOWS_DEPTH", "SHADOWS_SOFT")
    depths = np.zeros((1, 16, 16, 4), np.float32)
    depths[:, :, 8:] = 1
    program = hlsl.compile_program(unit, "main", ir.Stage.FRAGMENT)
    size = 1 / 16, 1 / 16, 16, 16
    bound = shading(program, Binding(Texture((depths,))), _ShadowMapTexture_TexelSize=size)
    past = np.clip(((np.arange(32) + 0.5) / 4 - 4) / reach, -1, 1)
    expected = np.where(past < 0, (1 + past) ** 2 / 2, 1 - (1 - past) ** 2 / 2)
    np.testing.assert_allclose(cpu.render(computed(bound, (32, 1)))[0, :, 0], expected, atol=4e-3)
