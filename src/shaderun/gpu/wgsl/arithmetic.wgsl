// Direct3D's results where WGSL gives others, or none.

// WGSL refuses a constant that is not finite, but a function's result is never a constant.
fn float_from_bits(bits: u32) -> f32 {
    return bitcast<f32>(bits);
}

// Drivers assume that x == x, so this looks at the bits.
fn is_nan(x: f32) -> bool {
    return (bitcast<u32>(x) & 0x7fffffffu) > 0x7f800000u;
}

fn zero_if_nan(x: f32) -> f32 {
    return select(x, 0.0, is_nan(x));
}

fn float_to_int(x: f32) -> i32 {
    return select(select(i32(x), 0x7fffffffi, x >= 2147483648.0), 0i, is_nan(x));
}

fn float_to_uint(x: f32) -> u32 {
    return select(select(u32(x), 0xffffffffu, x >= 4294967296.0), 0u, is_nan(x));
}

fn divide_int(a: i32, b: i32) -> i32 {
    return select(a / b, -1i, b == 0i);
}

fn divide_uint(a: u32, b: u32) -> u32 {
    return select(a / b, 0xffffffffu, b == 0u);
}

// Vulkan leaves the remainder of negative numbers undefined.
fn remainder_int(a: i32, b: i32) -> i32 {
    return select(a - a / b * b, -1i, b == 0i);
}

fn remainder_uint(a: u32, b: u32) -> u32 {
    return select(a % b, 0xffffffffu, b == 0u);
}

// Each device has its own pattern for alpha to coverage. This is the CPU back end's.
fn coverage_from_alpha(alpha: f32) -> u32 {
    return dot(vec4u(vec4f(alpha) > vec4f(0.125, 0.375, 0.625, 0.875)), vec4u(1, 2, 4, 8));
}
