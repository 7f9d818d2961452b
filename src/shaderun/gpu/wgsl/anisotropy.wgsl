// Anisotropic filtering by the formulas of the CPU back end, which cpu/sampling/anisotropy.py
// explains. Cards place their own taps, each in its own way.

const TAP_SLACK = 1.0 / 32;

struct Taps {
    cells: f32,
    step: vec2f,
    level: f32,
}

fn taps_from_gradients(along_x: vec3f, along_y: vec3f, size: vec3f, most: f32) -> Taps {
    let x = along_x.xy * size.xy;
    let y = along_y.xy * size.xy;
    let squares = x * x + y * y;
    let mixed = x.x * x.y + y.x * y.y;
    let half_gap = 0.5 * (squares.x - squares.y);
    let spread = length(vec2f(half_gap, mixed));
    let major_squared = clamp(zero_if_nan(0.5 * (squares.x + squares.y) + spread), 1e-30, 1e30);
    let major = sqrt(major_squared);
    let area = zero_if_nan(abs(x.x * y.y - y.x * x.y));
    let cells = clamp(min(major_squared / max(area, 1e-30), major), 1, most);
    let larger = abs(half_gap) + spread;
    let axis = select(vec2f(mixed, larger), vec2f(larger, mixed), half_gap >= 0);
    let cell = major / cells;
    let step = axis * cell * inverseSqrt(clamp(dot(axis, axis), 1e-30, 1e30)) / size.xy;
    return Taps(cells, vec2f(zero_if_nan(step.x), zero_if_nan(step.y)), log2(cell));
}

// A quad has the taps of its top left fragment.
fn implicit_taps(at: vec3f, size: vec3f, most: f32) -> Taps {
    return taps_from_gradients(ddx3(at), ddy3(at), size, most);
}
