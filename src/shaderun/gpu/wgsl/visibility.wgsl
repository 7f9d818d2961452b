// Notes which of a run's triangles is seen at each pixel, and in the lowest bit whether its front.

@fragment
fn main(
    varyings: Varyings,
    @builtin(front_facing) front: bool,
    @builtin(primitive_index) triangle: u32,
) -> @location(0) u32 {
    let number = block.header.first_triangle + varyings.instance * block.header.triangles + triangle;
    return number << 1u | u32(front);
}
