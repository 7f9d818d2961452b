// The base pass, with ambient light, the main light and emission, and the pass that adds one
// further light. The debugger shows the variables `ambient`, `light` and `emission`.

struct v2f_surf
{
    float4 pos : SV_POSITION;
    frame_surf frame;
    carried_surf carried;
    float3 vertexLight : VERTEX_LIGHT;
    float3 halfDir : HALF_DIRECTION;
    UNITY_SHADOW_COORDS(0)
    UNITY_FOG_COORDS(1)
};

float3 light_direction_surf(float3 worldPos)
{
#ifdef USING_DIRECTIONAL_LIGHT
    return _WorldSpaceLightPos0.xyz;
#else
    return normalize(UnityWorldSpaceLightDir(worldPos));
#endif
}

float3 vertex_light_surf(frame_surf frame)
{
    float3 sum = 0;
#ifdef VERTEXLIGHT_ON
    sum = SHADERUN_VERTEX_LIGHTS(frame.worldPos, frame.normal);
#endif
#if UNITY_SHOULD_SAMPLE_SH && defined(SURF_LIGHTING_GI)
    sum = ShadeSHPerVertex(frame.normal, sum);
#elif UNITY_SHOULD_SAMPLE_SH
    sum += ShadeSH9(float4(frame.normal, 1));
#endif
    return sum;
}

// Variants with lightmaps are never drawn. They read them because `check` counts samplers.
float3 baked_light_surf()
{
    float3 sum = 0;
#ifdef LIGHTMAP_ON
    sum += DecodeLightmap(UNITY_SAMPLE_TEX2D(unity_Lightmap, float2(0, 0)));
#endif
#ifdef DYNAMICLIGHTMAP_ON
    sum += DecodeRealtimeLightmap(UNITY_SAMPLE_TEX2D(unity_DynamicLightmap, float2(0, 0)));
#endif
    return sum;
}

v2f_surf vert_surf(SURF_VERTEX_DATA v)
{
    v2f_surf o = (v2f_surf)0;
    o.carried = carry_surf(v);
    o.frame = place_surf(v);
    o.pos = UnityObjectToClipPos(v.vertex);
    o.vertexLight = vertex_light_surf(o.frame);
#ifdef SURF_HALF_AS_VIEW
    float3 worldViewDir = normalize(UnityWorldSpaceViewDir(o.frame.worldPos));
    o.halfDir = normalize(worldViewDir + light_direction_surf(o.frame.worldPos));
#endif
    UNITY_TRANSFER_SHADOW(o, float2(0, 0));
    UNITY_TRANSFER_FOG(o, o.pos);
    return o;
}

#ifdef SURF_LIGHTING_GI
UnityGIInput gi_input_surf(v2f_surf pixel, UnityLight mainLight, float3 worldViewDir, float atten)
{
    UnityGIInput data = (UnityGIInput)0;
    data.light = mainLight;
    data.worldPos = pixel.frame.worldPos;
    data.worldViewDir = worldViewDir;
    data.atten = atten;
    data.ambient = pixel.vertexLight;
    data.probeHDR[0] = unity_SpecCube0_HDR;
    data.probeHDR[1] = unity_SpecCube1_HDR;
    // There is one probe, with no box. As a constant, its share removes the code for a second.
#ifdef UNITY_SPECCUBE_BLENDING
    data.boxMin[0].w = 1;
#endif
    return data;
}
#endif

#ifdef SURF_LIGHTING_TAKES_VIEW
    #define SURF_LIGHT_GI(surface, gi) SURF_LIGHTING(surface, viewDir, gi)
    #define SURF_LIGHT(surface) SURF_LIGHTING(surface, lightDir, viewDir, atten)
#else
    #define SURF_LIGHT_GI(surface, gi) SURF_LIGHTING(surface, gi)
    #define SURF_LIGHT(surface) SURF_LIGHTING(surface, lightDir, atten)
#endif

float4 frag_surf(v2f_surf pixel, float facing : VFACE) : SV_Target
{
    float3 worldPos = pixel.frame.worldPos;
    float3 worldViewDir = normalize(UnityWorldSpaceViewDir(worldPos));
    SURF_INPUT IN;
    SURF_OUTPUT o;
    run_surf(pixel.carried, pixel.frame, worldViewDir, facing, IN, o);

    UNITY_LIGHT_ATTENUATION(atten, pixel, worldPos)
    float3 lightDir = light_direction_surf(worldPos);
#ifdef SURF_HALF_AS_VIEW
    float3 viewDir = pixel.halfDir;
#else
    float3 viewDir = worldViewDir;
#endif

#if !defined(SURF_LIGHTING_GI)
    #if defined(UNITY_PASS_FORWARDBASE) && defined(SURF_HAS_ALBEDO)
    float3 ambient = (float3)o.Albedo * (pixel.vertexLight + baked_light_surf());
    #else
    float3 ambient = 0;
    #endif
    float4 c = SURF_LIGHT(o);
    float3 light = c.rgb;
    c.rgb += ambient;
#else
    UnityGI gi = (UnityGI)0;
    gi.light.color = _LightColor0.rgb;
    gi.light.dir = lightDir;
    #ifdef UNITY_PASS_FORWARDBASE
    UnityGIInput giInput = gi_input_surf(pixel, gi.light, worldViewDir, atten);
    SURF_LIGHTING_GI(o, giInput, gi);
    #else
    gi.light.color *= atten;
    #endif

    // The debugger shows ambient and direct light apart, so a built-in lighting function is run
    // again without the direct light. All that a user's function returns counts as direct light.
    #ifdef SURF_SPLITS_LIGHT
    UnityGI unlit = gi;
    unlit.light.color = 0;
    float3 ambient = SURF_LIGHT_GI(o, unlit).rgb;
    #else
    float3 ambient = 0;
    #endif
    float4 c = SURF_LIGHT_GI(o, gi);
    float3 light = c.rgb - ambient;
#endif

#if defined(UNITY_PASS_FORWARDBASE) && defined(SURF_HAS_EMISSION)
    float3 emission = (float3)o.Emission;
    c.rgb += emission;
#endif
#if defined(UNITY_PASS_FORWARDADD) && !defined(SURF_BLENDS)
    c.a = 0;
#endif
#ifdef SURF_FINAL_COLOR
    SURF_FINAL_COLOR(IN, o, c);
#else
    UNITY_APPLY_FOG(pixel.fogCoord, c);
#endif
#if !defined(SURF_KEEPS_ALPHA) && !defined(SURF_CUTOFF)
    UNITY_OPAQUE_ALPHA(c.a);
#endif
    return c;
}
