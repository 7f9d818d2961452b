"""Written trials, for macros and for functions whose signatures differ from Unity's."""

from __future__ import annotations

from .running import Trial

_CONSTANTS = """
    UNITY_PI UNITY_HALF_PI UNITY_TWO_PI UNITY_FOUR_PI UNITY_INV_PI UNITY_INV_HALF_PI
    UNITY_INV_TWO_PI UNITY_INV_FOUR_PI UNITY_NEAR_CLIP_VALUE
    UNITY_ALLOWED_MRT_COUNT UNITY_LIGHTMODEL_AMBIENT
    unity_ColorSpaceDielectricSpec unity_ColorSpaceGrey unity_ColorSpaceDouble
    unity_ColorSpaceLuminance LIGHTMAP_RGBM_SCALE EMISSIVE_RGBM_SCALE UNITY_SPECCUBE_LOD_STEPS
    UNITY_SPECCUBE_LOD_EXPONENT unity_LightGammaCorrectionConsts_8
    unity_LightGammaCorrectionConsts_HalfDivPI unity_LightGammaCorrectionConsts_PIDiv4
    unity_LightGammaCorrectionConsts_SqrtHalfPI
"""
_FLAGS = "UNITY_REVERSED_Z UNITY_UV_STARTS_AT_TOP"
_MATRICES = "M MV MVP V VP P I_V T_MV IT_MV TEXTURE0 TEXTURE3"

# These may read the vertex `v`.
_EXPRESSIONS = (
    "COMPUTE_VIEW_NORMAL",
    "COMPUTE_DEPTH_01",
    "DECODE_EYEDEPTH(R[5].x)",
    "UNITY_Z_0_FAR_FROM_CLIPSPACE(R[5].x)",
    "UnityStereoScreenSpaceUVAdjust(R[5].xy, R[6])",
    "SAMPLE_DEPTH_TEXTURE(trialSampler2D, R[5].xy)",
    "SAMPLE_DEPTH_TEXTURE_PROJ(trialSampler2D, UNITY_PROJ_COORD(R[5]))",
    "SAMPLE_DEPTH_TEXTURE_LOD(trialSampler2D, R[5])",
    "UNITY_SAMPLE_1CHANNEL(trialSampler2D, R[5].xy)",
    "UNITY_SAMPLE_TEXCUBE_LOD(trialTextureCube, R[5].xyz, 2 * R[5].w)",
    "UNITY_SAMPLE_TEX2D_SAMPLER(trialTexture2D, trialTextureCube, R[5].xy)",
)

_VERTEX = """
appdata_full v = (appdata_full)0;
v.vertex = float4(R[0].xyz, 1); v.normal = R[1].xyz; v.tangent = R[2]; v.texcoord = R[3];
float3 world = mul(unity_ObjectToWorld, v.vertex).xyz;
float4 projected = UnityObjectToClipPos(v.vertex), color = R[4];
"""


def _varyings(members: str) -> str:
    """Declares ``o``, with a clip position and these members."""
    return (
        f"struct Varyings {{ float4 pos; {members} }}; Varyings o = (Varyings)0; o.pos = projected;"
    )


_CASTER = "struct Caster { V2F_SHADOW_CASTER; }; Caster o;"
_STATEMENTS = {
    "TRANSFORM_TEX": "float4 map_ST = R[5]; Keep(TRANSFORM_TEX(v.texcoord, map));",
    "TANGENT_SPACE_ROTATION": "TANGENT_SPACE_ROTATION; Keep(mul(rotation, R[5].xyz));",
    "COMPUTE_EYEDEPTH": "COMPUTE_EYEDEPTH(color.x); Keep(color);",
    "UNITY_OPAQUE_ALPHA": "UNITY_OPAQUE_ALPHA(color.a); Keep(color);",
    "UNITY_DIRBASIS": "UNITY_DIRBASIS Keep(mul(unity_DirBasis, v.normal));",
    "UNITY_APPLY_DITHER_CROSSFADE": "UNITY_APPLY_DITHER_CROSSFADE(R[5].xy); Keep(color);",
    "TRANSFER_SHADOW_CASTER": f"{_CASTER} TRANSFER_SHADOW_CASTER(o) Keep(o.pos);",
    "TRANSFER_SHADOW_CASTER_NORMALOFFSET": f"""{_CASTER}
        TRANSFER_SHADOW_CASTER_NORMALOFFSET(o) Keep(o.pos);""",
    "UNITY_APPLY_FOG": f"""{_varyings("UNITY_FOG_COORDS(0)")}
        UNITY_TRANSFER_FOG(o, R[5]); UNITY_APPLY_FOG(o.fogCoord, color); Keep(color);""",
    "UNITY_EXTRACT_FOG_FROM_WORLD_POS": f"""{_varyings("float4 worldPos;")}
        UNITY_TRANSFER_FOG_COMBINED_WITH_WORLD_POS(o, R[5]);
        {{ UNITY_EXTRACT_FOG_FROM_WORLD_POS(o); UNITY_APPLY_FOG(_unity_fogCoord, color); }}
        Keep(color);""",
    "UNITY_RECONSTRUCT_TBN": f"""{_varyings("float4 tSpace0, tSpace1, tSpace2;")}
        o.tSpace0 = R[5]; o.tSpace1 = R[6]; o.tSpace2 = R[7]; float tangentSign = R[8].x;
        UNITY_TRANSFER_FOG_COMBINED_WITH_TSPACE(o, R[9]); Keep(o.tSpace1); Keep(o.tSpace2);
        #if defined(FOG_LINEAR) || defined(FOG_EXP) || defined(FOG_EXP2)
        UNITY_RECONSTRUCT_TBN(o);
        #else
        UNITY_EXTRACT_TBN(o);
        #endif
        Keep(_unity_tbn_0); Keep(_unity_tbn_1); Keep(_unity_tbn_2);""",
    "SHADOW_ATTENUATION": f"""{_varyings("SHADOW_COORDS(0)")}
        TRANSFER_SHADOW(o) Keep(SHADOW_ATTENUATION(o));""",
    "LIGHT_ATTENUATION": f"""{_varyings("LIGHTING_COORDS(0, 1)")}
        TRANSFER_VERTEX_TO_FRAGMENT(o) Keep(LIGHT_ATTENUATION(o));""",
    "UNITY_LIGHT_ATTENUATION": f"""{_varyings("UNITY_LIGHTING_COORDS(0, 1)")}
        UNITY_TRANSFER_LIGHTING(o, v.texcoord.xy) UNITY_LIGHT_ATTENUATION(lit, o, world)
        Keep(lit);""",
}

TRIALS = (
    *(Trial(name, f"Keep(1.0 * {name});") for name in _CONSTANTS.split()),
    *(Trial(name, f"#ifdef {name}\nKeep(1.0 * {name});\n#endif") for name in _FLAGS.split()),
    *(
        Trial(f"UNITY_MATRIX_{name}", f"Keep(mul(UNITY_MATRIX_{name}, R[0]));")
        for name in _MATRICES.split()
    ),
    *(Trial(each.partition("(")[0], f"{_VERTEX} Keep({each});") for each in _EXPRESSIONS),
    *(Trial(name, _VERTEX + code) for name, code in _STATEMENTS.items()),
)

PARTICLE_CASTER = (
    Trial(
        "the particle caster's programs",
        """VertexInput v = (VertexInput)0;
        v.vertex = float4(R[0].xyz, 1); v.normal = R[1].xyz; v.color = R[2]; v.texcoords = R[3];
        #ifdef _REQUIRE_UV2
        v.texcoordBlend = R[4].x;
        #endif
        VertexOutputShadowCaster o; float4 projected;
        vertParticleShadowCaster(v, o, projected); Keep(projected);
        #if defined(UNITY_STANDARD_USE_SHADOW_UVS) && !defined(UNITY_STANDARD_USE_DITHER_MASK)
        Keep(fragParticleShadowCaster(o));  // Only Unity's has this form.
        #else
        Keep(fragParticleShadowCaster(o, R[5]));
        #endif""",
    ),
)
