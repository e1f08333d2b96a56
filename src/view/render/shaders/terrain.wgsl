// Draws floors, walls and roofs, what lies far below them, and the sky.

@vertex
fn vertex(in: Vertex) -> Fragment {
    return fragment_at(in, project(in), in.position.xz + in.parameters.xy);
}

fn albedo(uv: vec2<f32>) -> vec3<f32> {
    // A baked texture holds square roots and has no alpha. A tile's sprite holds plain colours.
    let texel = textureSampleBias(first_texture, first_sampler, uv, -0.5);
    return texel.rgb * mix(texel.rgb, vec3(1.0), texel.a);
}

// parameters: where the light is read, as an offset on the floor; how much shade counts; and how much lamps count.
// more: the directions on the floor in which the texture's x and y run.
@fragment
fn terrain(in: Fragment) -> @location(0) vec4<f32> {
    let light = light_at(in.light_uv);
    var lamps = light.rgb * in.parameters.w * mix(1.0, 0.45 + 0.55 * light.a, in.parameters.z);
    if QUALITY > LOW {
        let normal = textureSampleLevel(second_texture, repeating, in.uv, 0.0).xy * 2.0 - 1.0;
        lamps *= max(1.0 + 1.1 * dot(normal.x * in.more.xy + normal.y * in.more.zw, direction_at(in.light_uv, light.rgb)), 0.2);
    }
    // Lamplight takes the place of some of the sky's, so that the two do not mix to grey.
    let ambient = in.ambient.rgb * mix(1.0, light.a, in.parameters.z) / (1.0 + 1.1 * lamps.r);
    let colour = albedo(in.uv) * in.colour.rgb * (ambient + lamps);
    return vec4(graded(colour, in), in.colour.a);
}

// One stone with a bevel and an outline. parameters.z: its own light. more: half its size, and its roundness.
@fragment
fn stone(in: Fragment) -> @location(0) vec4<f32> {
    let half = in.more.xy;
    let grain = noise(in.world.xz * 0.37);
    let radius = mix(0.05, min(half.x, half.y), in.more.z);
    let corner = abs(in.uv) * half - half + radius;
    let inset = radius - length(max(corner, vec2(0.0))) - min(max(corner.x, corner.y), 0.0) - grain.b * (0.02 + 0.05 * in.more.z);
    let outwards = normalize(exp((corner - max(corner.x, corner.y)) * 14.0)) * sign(in.uv);
    let bevel = 1.0 + dot(outwards, vec2(-0.3, -0.6)) * (1.0 - smoothstep(0.04, 0.09 + 0.08 * in.more.z, inset));
    let lit = in.ambient.rgb + light_at(in.light_uv).rgb * 0.6;
    let colour = in.colour.rgb * bevel * (0.7 + 0.6 * grain.r) * (lit + in.parameters.z);
    return vec4(graded(colour * mix(0.06, 1.0, edge(inset - 0.026)), in), 1.0) * edge(inset);
}

// Fades into the sky with depth. parameters: the haze at the top; the height at which more begins, and at which the
// haze is complete; and how much the quad glows.
@fragment
fn distant_terrain(in: Fragment) -> @location(0) vec4<f32> {
    // No cloud passes over what is higher than the floor.
    let sky = sky_at(in.pixel.xy * in.pixel_size) * vec4(vec3(1.0), step(in.world.y, 0.0));
    let depth = saturate((in.world.y - in.parameters.y) / (in.parameters.z - in.parameters.y));
    let haze = mix(in.parameters.x * 0.6, 1.0, depth * depth * depth);
    let colour = in.colour.rgb * mix(albedo(in.uv) * in.ambient.rgb, vec3(1.0), in.parameters.w);
    let behind = mix(mix(globals.sky_top.rgb, globals.sky_bottom.rgb, 0.3) * 0.5, sky.rgb * 0.55, saturate(haze * haze * haze + sky.a));
    return vec4(graded(mix(colour, behind, saturate(haze * (1.0 + sky.a * 0.7))), in), 1.0);
}

// parameters.x: the brightness.
@fragment
fn open_sky(in: Fragment) -> @location(0) vec4<f32> {
    let sky = sky_at(in.pixel.xy * in.pixel_size).rgb * in.parameters.x;
    // A bright sky keeps the contrast of its clouds, which grading would compress.
    return vec4(graded(sky * max(luminance(sky) * 3.0, 1.0), in), 1.0);
}
