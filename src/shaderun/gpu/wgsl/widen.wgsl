// Draws each point as a square and each line as a band, of two triangles. WebGPU's own points have
// no size, and its lines differ from card to card. The shader defines `shade_vertex` and `SAMPLES`.

@group(1) @binding(0) var<storage, read> vertices: array<f32>;
@group(1) @binding(1) var<storage, read> indices: array<u32>;

// Corners 0 and 1 are at a line's start. Both triangles take their provoking vertex from there.
fn corner_of(vertex: u32) -> u32 {
    return array(0u, 1u, 2u, 1u, 3u, 2u)[vertex % 6u];
}

fn moved(varyings: Varyings, direction: vec2f) -> Varyings {
    var result = varyings;
    result.position += vec4f(direction * block.header.half_width * varyings.position.w, 0, 0);
    return result;
}

@vertex
fn points(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Varyings {
    let corner = corner_of(vertex);
    let direction = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2 - 1;
    return moved(shade_vertex(indices[vertex / 6u], instance), direction);
}

// A band is one pixel thick along the minor axis, so that it has one pixel in each row or column.
// With multisampling it is that thick at right angles to the line.
@vertex
fn lines(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Varyings {
    let corner = corner_of(vertex);
    let end = vertex / 6u * 2u + (corner >> 1u);
    let here = shade_vertex(indices[end], instance);
    let there = shade_vertex(indices[end ^ 1u], instance).position;
    // This is the direction on the screen even if one end is behind the eye.
    let toward = there.xy * here.position.w - here.position.xy * there.w;
    let run = select(toward, -toward, corner >= 2u) / block.header.half_width;
    var across = select(vec2f(1, 0), vec2f(0, 1), abs(run.x) >= abs(run.y));
    if SAMPLES > 1 {
        across = normalize(vec2f(-run.y, run.x));
    }
    return moved(here, across * (f32(corner & 1u) * 2 - 1));
}
