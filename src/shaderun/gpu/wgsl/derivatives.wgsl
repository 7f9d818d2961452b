// Direct3D's derivatives, from WGSL's.

// Whether the fragment is on the right of its 2x2 quad, and whether at the bottom.
var<private> quad_corner: vec2<bool>;

// A driver may answer dpdxCoarse from any row of the quad. Direct3D's is the top one.
fn ddx(value: f32) -> f32 {
    if LIKE_DIRECT3D {
        return dpdxCoarse(value);
    }
    let here = dpdxFine(value);
    return select(here, here - dpdyFine(here), quad_corner.y);
}

fn ddy(value: f32) -> f32 {
    if LIKE_DIRECT3D {
        return dpdyCoarse(value);
    }
    let here = dpdyFine(value);
    return select(here, here - dpdxFine(here), quad_corner.x);
}

fn ddx3(v: vec3f) -> vec3f {
    return vec3f(ddx(v.x), ddx(v.y), ddx(v.z));
}

fn ddy3(v: vec3f) -> vec3f {
    return vec3f(ddy(v.x), ddy(v.y), ddy(v.z));
}

fn ddx3_fine(v: vec3f) -> vec3f {
    return vec3f(dpdxFine(v.x), dpdxFine(v.y), dpdxFine(v.z));
}

fn ddy3_fine(v: vec3f) -> vec3f {
    return vec3f(dpdyFine(v.x), dpdyFine(v.y), dpdyFine(v.z));
}
