// Shades the pixels at which the visibility buffer shows one draw. The shader defines `interpolate`
// and `shade`. Four neighbouring lanes are a quad. They shade each of its triangles together,
// so that a lane which shows another one is a helper, as in a fragment shader.
// A run's dispatches leave the visibility buffer as zeros, ready for the next run.

@group(1) @binding(0) var<storage, read> shaded_vertices: array<Varyings>;
@group(1) @binding(1) var<storage, read> indices: array<u32>;
@group(1) @binding($visibility) var visibility: texture_storage_2d<r32uint, read_write>;
@group(1) @binding($color) var color_target: texture_storage_2d<$format, write>;

const NOTHING = 0xffffffffu;
const SUBPIXELS = 256.0;

// These take the place of WGSL's own, which a compute shader lacks.
fn dpdxFine(value: f32) -> f32 {
    let other = quadSwapX(value);
    return select(other - value, value - other, quad_corner.x);
}

fn dpdyFine(value: f32) -> f32 {
    let other = quadSwapY(value);
    return select(other - value, value - other, quad_corner.y);
}

fn dpdxCoarse(value: f32) -> f32 {
    return quadBroadcast(value, 1u) - quadBroadcast(value, 0u);
}

fn dpdyCoarse(value: f32) -> f32 {
    return quadBroadcast(value, 2u) - quadBroadcast(value, 0u);
}

// A vertex in pixels from `origin`, times w. It is snapped as the rasterizer snaps it, unless it is
// behind the eye.
fn from_origin(clip: vec4f, origin: vec2f) -> vec2f {
    let half = 0.5 * vec2f(textureDimensions(visibility));
    let scaled = clip.xy * vec2f(half.x, -half.y);
    let snapped = round((scaled / clip.w + half) * SUBPIXELS) / SUBPIXELS;
    let is_on_screen = (clip.w > 0) & all(abs(scaled) < vec2f(0x1p16f * clip.w));
    return select(scaled + (half - origin) * clip.w, (snapped - origin) * clip.w, is_on_screen);
}

// The weights of the corners, without the division by their sum. Being homogeneous, they hold for
// clipped triangles too. A quad's lanes step from one origin, so that derivatives have little noise.
fn corner_weights(a: vec4f, b: vec4f, c: vec4f, centre: vec2f) -> vec3f {
    let step = vec2f(quad_corner);
    let origin = centre - step;
    let xy = transpose(mat3x2f(from_origin(a, origin), from_origin(b, origin), from_origin(c, origin)));
    let w = vec3f(a.w, b.w, c.w);
    let weights = cross(xy[0], xy[1]) + step.x * cross(xy[1], w) + step.y * cross(w, xy[0]);
    // The rasterizer may have rounded a triangle without area to a sliver.
    return select(weights, vec3f(1), dot(weights, vec3f(1)) == 0);
}

fn blend_corners(a: vec4f, b: vec4f, c: vec4f, weights: vec3f) -> vec4f {
    return a + weights.y * (b - a) + weights.z * (c - a);
}

fn varyings_at(centre: vec2f, number: u32) -> Varyings {
    let first_vertex = number / block.header.triangles * block.header.vertices;
    let first_index = number % block.header.triangles * 3u;
    let a = shaded_vertices[first_vertex + indices[first_index]];
    let b = shaded_vertices[first_vertex + indices[first_index + 1u]];
    let c = shaded_vertices[first_vertex + indices[first_index + 2u]];
    let weights = corner_weights(a.position, b.position, c.position, centre);
    let perspective = weights / dot(weights, vec3f(1));
    let clip = blend_corners(a.position, b.position, c.position, perspective);
    let linear = perspective * vec3f(a.position.w, b.position.w, c.position.w) / clip.w;
    var varyings = interpolate(a, b, c, perspective, linear);
    varyings.position = vec4f(centre, clip.z / clip.w, 1 / clip.w);
    return varyings;
}

// What the blending stage would do. Some devices' stores make a NaN white.
fn encoded(given: vec4f) -> vec4f {
    if !$has_bytes {
        return given;
    }
    let color = vec4f(zero_if_nan(given.r), zero_if_nan(given.g), zero_if_nan(given.b), zero_if_nan(given.a));
    if !$is_srgb {
        return color;
    }
    let light = saturate(color.rgb);
    let curve = 1.055 * pow(light, vec3f(1 / 2.4)) - 0.055;
    return vec4f(select(light * 12.92, curve, light > vec3f(0.0031308)), color.a);
}

@compute @workgroup_size($tile * $tile)
fn main(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) lane: u32) {
    let corner = vec2u(lane, lane >> 1u) & vec2u(1);
    let quad = vec2u(lane / 4u % ($tile / 2u), lane / 4u / ($tile / 2u));
    let pixel = tile.xy * $tile + 2u * quad + corner;
    quad_corner = vec2<bool>(corner);
    let mark = textureLoad(visibility, pixel).x - 2u * block.header.first_triangle;
    let is_inside = all(pixel < textureDimensions(visibility));
    let is_ours = mark / 2u < block.header.triangles * block.header.instances;
    var waiting = NOTHING;
    // A render pass would take five times as long to clear either texture.
    if is_inside & is_ours {
        waiting = mark;
        textureStore(visibility, pixel, vec4u());
    } else if is_inside & bool(block.header.clears) {
        textureStore(color_target, pixel, encoded(block.header.clear_color));
    }
    loop {
        let in_row = min(waiting, quadSwapX(waiting));
        let next = min(in_row, quadSwapY(in_row));
        if next == NOTHING { break; }
        let is_helper = next != waiting;
        let results = shade(varyings_at(vec2f(pixel) + 0.5, next / 2u), bool(next & 1u), is_helper);
        if !is_helper {
            textureStore(color_target, pixel, encoded(results.color));
            waiting = NOTHING;
        }
    }
}
