// What the texture units of a shader share.

const WRAP = 0;
const CLAMP = 1;
const MIRROR = 2;
const MIRROR_ONCE = 3;
const BORDER = 4;

// A NaN coordinate reads as 0. Some devices' samplers do that themselves.
fn coordinate(given: f32) -> f32 {
    return select(zero_if_nan(given), given, LIKE_DIRECT3D);
}

// The texel that a position names, or -1 for the border.
fn address(at: i32, size: i32, mode: i32) -> i32 {
    let reflected = select(at, -1 - at, at < 0);
    switch mode {
        case WRAP: { return select(reflected % size, size - 1 - reflected % size, at < 0); }
        case MIRROR: { return min(reflected % (2 * size), 2 * size - 1 - reflected % (2 * size)); }
        case MIRROR_ONCE: { return min(reflected, size - 1); }
        case BORDER: { return select(-1, at, at >= 0 && at < size); }
        default: { return clamp(at, 0, size - 1); }
    }
}

// The share of a bilinear footprint that is not on the border. The rest is what clamping gives.
fn share_inside(coordinates: vec2f, extent: vec3i) -> f32 {
    let inside = saturate(min(coordinates, 1 - coordinates) * vec2f(extent.xy) + 0.5);
    return inside.x * inside.y;
}

// A vector in the axes of the cube's face that `direction` meets: along its rows, down its columns,
// and out. Ties go to z, then y.
fn in_face_axes(direction: vec3f, v: vec3f) -> vec3f {
    let size = abs(direction);
    let side = sign(direction);
    let on_x = vec3f(-v.z * side.x, -v.y, v.x * side.x);
    let on_y = vec3f(v.x, v.z * side.y, v.y * side.y);
    let on_z = vec3f(v.x * side.z, -v.y, v.z * side.z);
    return select(select(on_x, on_y, size.y >= size.x), on_z, size.z >= max(size.x, size.y));
}

// Filters one value of each of the texels that `textureGather` finds in a cube.
fn filter_gathered(texels: vec4f, direction: vec3f, size: u32, linear: bool) -> f32 {
    let face = in_face_axes(direction, direction);
    let fraction = fract((0.5 + 0.5 * face.xy / face.z) * f32(size) - 0.5);
    let weight = select(step(vec2f(0.5), fraction), fraction, linear);
    return mix(mix(texels.w, texels.z, weight.x), mix(texels.x, texels.y, weight.x), weight.y);
}
