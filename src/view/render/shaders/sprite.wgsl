// Draws a picture from the atlas. parameters: the point of the floor that lights it, its flash, and its `Lighting`.

const UNLIT = 0u;
const ACTOR = 1u;
const SHADOW = 3u;
// The direction in the world that is up on screen, as `SCREEN_UP`.
const SCREEN_UP = vec3(0.0, 0.5592, -0.829);

struct LitSprite {
    @builtin(position) pixel: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) @interpolate(flat) colour: vec4<f32>,
    // The even light on the sprite, and its flash.
    @location(2) @interpolate(flat) light: vec4<f32>,
    // The light on the side that faces the lamps, and how rounded the sprite is.
    @location(3) @interpolate(flat) rim: vec4<f32>,
    @location(4) @interpolate(flat) direction: vec2<f32>,
}

// `in` laid on the floor, pointing away from `lamps` or else from the sky's light.
fn shadow(in: Vertex, lamps: vec3<f32>) -> LitSprite {
    let feet = in.parameters.xy;
    let away = vec2(0.14, 0.2) - direction_at(light_uv(feet), lamps);
    let along = normalize(away + 0.0001);
    let across = vec2(abs(along.y), -along.x * sign(along.y));
    let at = feet + across * (in.position.x - feet.x) * 0.85 + along * in.position.y / SCREEN_UP.y * min(0.1 + 1.5 * length(away), 1.1);
    var flat = in;
    flat.position = vec4(at.x, 0.02, at.y, in.position.w);
    let opacity = in.colour.a * min(length(away) * 0.42, 0.34);
    return LitSprite(project(flat), in.uv.xy, vec4(0.0, 0.0, 0.0, opacity), vec4(0.0), vec4(0.0), vec2(0.0));
}

@vertex
fn vertex(in: Vertex) -> LitSprite {
    let lighting = u32(in.parameters.w);
    let lamps = light_at(light_uv(in.parameters.xy)).rgb;
    if QUALITY > LOW && lighting == SHADOW {
        return shadow(in, lamps);
    }
    let soft = lamps / (1.0 + 0.6 * luminance(lamps));
    let hue = mix(vec3(1.0), globals.ambient.rgb / max(luminance(globals.ambient.rgb), 0.001), 0.3);
    var light = min(hue * mix(0.16, 0.52, globals.cloud_light.w) * globals.ambient.w + soft * 0.4, vec3(1.1));
    if lighting == ACTOR {
        light = min(mix(vec3(1.0), hue, 0.2) * 1.08 + soft * 0.14, vec3(1.3));
    }
    let is_lit = f32(lighting != UNLIT);
    return LitSprite(
        project(in),
        in.uv.xy,
        in.colour,
        vec4(mix(vec3(1.0), light, is_lit), in.parameters.z),
        vec4(soft, 1.0) * is_lit,
        direction_at(light_uv(in.parameters.xy), lamps),
    );
}

@fragment
fn sprite(in: LitSprite) -> @location(0) vec4<f32> {
    // The bias picks the sharper of two mip levels.
    let texel = textureSampleBias(first_texture, first_sampler, in.uv, -0.3);
    var colour = texel.rgb * in.light.rgb;
    if QUALITY > LOW {
        // The normal is turned from the picture to the screen, which undoes any rotation and mirroring.
        let lean = textureSampleLevel(second_texture, clamped, in.uv, 0.0).xy;
        let size = vec2<f32>(textureDimensions(second_texture));
        let normal = vec2(dot(lean, normalize(dpdx(in.uv) * size)), dot(lean, normalize(dpdy(in.uv) * size)));
        colour *= 1.0 + dot(normal, vec2(-0.25, -0.55)) * in.rim.w;
        let facing = smoothstep(0.08, 0.5, dot(normal, in.direction - vec2(0.0, 0.25)));
        colour += in.rim.rgb * facing * (sqrt(texel.rgb * texel.a) * 0.36);
        colour = min(colour, vec3(texel.a));
    }
    // A weak flash brightens the colours, and a strong one turns them white. A lit sprite keeps its dark outline.
    let flash = in.light.w;
    let whiteness = flash * flash * flash * max(saturate(luminance(texel.rgb) * 30.0 - 0.2), 1.0 - in.rim.w);
    return vec4(mix(min(colour * (1.0 + 3.0 * flash), vec3(texel.a * 1.1)), vec3(texel.a), whiteness), texel.a) * in.colour;
}
