// Unfiltered reads of one texture unit. Its third axis is the layer, or a volume's depth.

// The size is computed from level 0, since some drivers' textureDimensions uses the first pixel's
// level for a whole block of pixels.
fn extent$unit(level: i32) -> vec3i {
    let halvings = vec3u(1, 1, u32($volume)) * u32(level);
    return max(vec3i(vec3u($extent) >> halvings), vec3i(1));
}

fn has_level$unit(level: i32) -> bool {
    return u32(level) < textureNumLevels(texture$unit);
}

fn size$unit(level: i32) -> vec4f {
    let extent = select(vec3i(), extent$unit(level), has_level$unit(level));
    return vec4f(vec3f(extent), f32(textureNumLevels(texture$unit)));
}

fn load$unit(at: vec3i, level: i32) -> vec4f {
    return vec4f($load);
}

fn fetch$unit(at: vec3i, level: i32) -> vec4f {
    if has_level$unit(level) && all(vec3u(at) < vec3u(extent$unit(level))) {
        return load$unit(at, level);
    }
    return vec4f();
}
