// Draws the sky texture: a gradient, stars, and two layers of cloud that move at different rates with the camera.

// A layer of cloud at `at`, with its opacity.
fn clouds(at: vec2<f32>, cover: f32) -> vec4<f32> {
    let detail = noise(at * 2.7 + globals.cloud_shade.w * 0.004).g * 0.3;
    let density = noise(at).r + detail;
    let towards_light = noise(at + vec2(-0.012, -0.022)).r + detail * 0.75 + 0.037;
    let threshold = mix(0.86, 0.46, cover);
    let lit = saturate(0.55 + (density - towards_light) * 5.5);
    // Flat bands and firm edges suit the sprites.
    let bands = smoothstep(0.3, 0.36, lit) * 0.2 + smoothstep(0.6, 0.66, lit) * 0.35 + lit * lit * 0.35;
    return vec4(mix(globals.cloud_shade.rgb, globals.cloud_light.rgb, bands), smoothstep(threshold, threshold + select(0.016, 0.05, QUALITY == LOW), density));
}

@fragment
fn sky(in: Texel) -> @location(0) vec4<f32> {
    let aspect = globals.screen.y / globals.screen.x;
    let at = (in.uv - 0.5) * vec2(aspect, 1.35);
    let moved = globals.screen.zw * vec2(0.07, 0.078) - vec2(globals.cloud_shade.w * 0.04, 0.0);
    var colour = mix(globals.sky_top.rgb, globals.sky_bottom.rgb, in.uv.y);

    let field = (at + moved * 0.05) * vec2(34.0, 25.0);
    let star = noise(floor(field) * vec2(0.137, 0.291));
    let twinkle = 0.7 + 0.3 * sin(globals.clock.x * 2.0 + star.g * 90.0);
    let gap = length(fract(field) - 0.2 - fract(star.rg * 40.0) * 0.6);
    colour += smoothstep(0.6, 0.8, star.b) * (1.0 - smoothstep(0.0, 0.13, gap)) * twinkle * globals.sky_bottom.w;

    let far = clouds((at + moved * 0.22) * 1.2 + 0.37, globals.sky_top.w);
    colour = mix(colour, mix(colour, far.rgb, 0.3), far.a);
    let near = clouds((at + moved * 0.55) * 0.55, globals.sky_top.w * 0.72);
    return vec4(sqrt(mix(colour, near.rgb, near.a * 0.92)), near.a);
}
