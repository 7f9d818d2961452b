// Chooses a mipmap level by the formula of the CPU back end. Cards only approximate it, each in its
// own way, and so would change level a few pixels sooner or later. `size` is that of level 0.

fn level_from_gradients(along_x: vec3f, along_y: vec3f, size: vec3f) -> f32 {
    let x = along_x * size;
    let y = along_y * size;
    return 0.5 * log2(clamp(max(dot(x, x), dot(y, y)), 1e-30, 1e30));
}

// A quad has one level, that of its top left fragment.
fn of_quad(own: f32) -> f32 {
    let left = select(own, own - dpdxFine(own), quad_corner.x);
    return select(left, left - dpdyFine(left), quad_corner.y);
}

fn implicit_level(at: vec3f, size: vec3f) -> f32 {
    if LIKE_DIRECT3D {
        return level_from_gradients(ddx3(at), ddy3(at), size);
    }
    return of_quad(level_from_gradients(ddx3_fine(at), ddy3_fine(at), size));
}

// How the coordinates on a cube's face change with the direction, by the quotient rule.
fn gradient_on_face(direction: vec3f, change: vec3f) -> vec3f {
    let face = in_face_axes(direction, direction);
    let step = in_face_axes(direction, change);
    return vec3f(0.5 * (step.xy - face.xy / face.z * step.z) / face.z, 0);
}

fn cube_level_from_gradients(at: vec3f, along_x: vec3f, along_y: vec3f, size: vec3f) -> f32 {
    return level_from_gradients(gradient_on_face(at, along_x), gradient_on_face(at, along_y), size);
}

fn cube_implicit_level(at: vec3f, size: vec3f) -> f32 {
    return of_quad(cube_level_from_gradients(at, ddx3_fine(at), ddy3_fine(at), size));
}
