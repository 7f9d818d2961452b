// What the draws of a frame share. A shader declares the uniforms of its own draw, `block`.

diagnostic(off, derivative_uniformity);

struct Header {
    first_row: u32,     // Where in `rows` the stage's uniforms start, if they are not in `block`.
    first_loop: u32,    // The number of the program's first loop among those of the frame.
    half_width: vec2f,  // Of a point or a line, in clip space.
    // The rest are for a deferred draw.
    first_triangle: u32,  // The number of its first triangle among those of its run.
    triangles: u32,       // In one instance.
    vertices: u32,        // In one instance.
    instances: u32,
    clear_color: vec4f,   // What its dispatch puts in all other pixels, if it `clears`.
    clears: u32,
}

struct Overrun {
    failed_loop: atomic<u32>,  // One more than the number of the first loop that did not finish.
    steps_left: u32,
}

@group(0) @binding(2) var<storage, read> rows: array<u32>;
@group(0) @binding(3) var<storage, read_write> overrun: Overrun;

// Once one loop has failed the picture is lost, and the rest of the frame should end quickly.
fn frame_is_lost() -> bool {
    return atomicLoad(&overrun.failed_loop) != 0u;
}

// `steps_left` is not 0 if the driver ended the loop before our budget did.
fn report_overrun(number: u32, steps_left: u32) {
    if !frame_is_lost() {
        atomicStore(&overrun.failed_loop, block.header.first_loop + number + 1u);
        overrun.steps_left = steps_left;
    }
}
