// Blurs what is brighter than white, and adds it to the scene.

// The mean of four bilinear samples, `spread` texels from `uv`.
fn around(source: texture_2d<f32>, uv: vec2<f32>, spread: f32) -> vec3<f32> {
    let offset = spread / vec2<f32>(textureDimensions(source));
    var sum = vec3(0.0);
    for (var corner = 0; corner < 4; corner++) {
        let signs = vec2(f32(corner & 1), f32(corner >> 1u)) * 2.0 - 1.0;
        sum += textureSampleLevel(source, clamped, uv + offset * signs, 0.0).rgb;
    }
    return sum / 4.0;
}

@fragment
fn threshold(in: Texel) -> @location(0) vec4<f32> {
    let scene = around(first_texture, in.uv, 1.0);
    // A triangle of almost no area can give a pixel that is not finite, which the blur would spread into a black block.
    // The bits are tested because a shader compiler may assume that every float is finite.
    let exponent = vec3(0x7f800000u);
    let colour = select(scene, vec3(0.0), (bitcast<vec3<u32>>(scene) & exponent) == exponent);
    return vec4(colour * smoothstep(0.95, 1.6, max(colour.r, max(colour.g, colour.b))), 1.0);
}

@fragment
fn blur(in: Texel) -> @location(0) vec4<f32> {
    return vec4(mix(around(first_texture, in.uv, 1.0), around(second_texture, in.uv, 1.6), 0.4), 1.0);
}

// The first texture is the scene, and the second its bloom.
@fragment
fn composite(in: Texel) -> @location(0) vec4<f32> {
    let bloom = textureSampleLevel(second_texture, clamped, in.uv, 0.0).rgb;
    // The air shimmers where the bloom is warm.
    let heat = saturate((bloom.r - bloom.b) * 3.0);
    let shimmer = sin(in.uv.yx * vec2(170.0, 210.0) + globals.clock.x * vec2(11.0, 7.0)) * heat * 0.0009;
    return vec4(textureSampleLevel(first_texture, clamped, in.uv + shimmer, 0.0).rgb + bloom * 0.42, 1.0);
}
