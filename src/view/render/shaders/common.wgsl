// What every shader shares. `pipelines.rs` puts `QUALITY` before it. Colours are linear and premultiplied.

const LOW = 0u;
// Lamplight is stored divided by this, so that it fits into bytes.
const LIGHT_RANGE = 4.0;

struct Globals {
    clip_from_world: mat4x4<f32>,
    // The first tile that the light texture covers, and one over how many tiles it covers.
    light_area: vec4<f32>,
    // One over the size of the screen in pixels, and the point of the floor that the camera looks at.
    screen: vec4<f32>,
    // x: the time in seconds.
    clock: vec4<f32>,
    // The rest is `Atmosphere`. w: the factor on all light, from the brightness setting.
    ambient: vec4<f32>,
    // w: the fraction that clouds cover.
    sky_top: vec4<f32>,
    // w: the brightness of stars.
    sky_bottom: vec4<f32>,
    // w: how far the wind has moved the clouds.
    cloud_shade: vec4<f32>,
    // w: how bright the room is, from 0 in darkness to 1.
    cloud_light: vec4<f32>,
    // w: the saturation.
    grade_shadows: vec4<f32>,
    grade_highlights: vec4<f32>,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var repeating: sampler;
@group(0) @binding(2) var clamped: sampler;
// Four kinds of noise that repeat: r and g are billowy, b is smooth, and a is the distance to the edge of a cell.
@group(0) @binding(3) var noise_texture: texture_2d<f32>;
// rgb: the light of lamps. a: how much of the ambient light arrives.
@group(0) @binding(4) var light_texture: texture_2d<f32>;
// xy: the sum of the directions to the lamps, each times its brightness.
@group(0) @binding(5) var direction_texture: texture_2d<f32>;
// rgb: the square root of the sky's colour. a: the opacity of the nearest clouds.
@group(0) @binding(6) var sky_texture: texture_2d<f32>;
@group(1) @binding(0) var first_texture: texture_2d<f32>;
@group(1) @binding(1) var second_texture: texture_2d<f32>;
@group(1) @binding(2) var first_sampler: sampler;

struct Vertex {
    // w: 1 if the quad is drawn over walls.
    @location(0) position: vec4<f32>,
    @location(1) uv: vec4<f32>,
    @location(2) colour: vec4<f32>,
    @location(3) parameters: vec4<f32>,
    @location(4) more: vec4<f32>,
}

struct Fragment {
    @builtin(position) pixel: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) colour: vec4<f32>,
    @location(2) world: vec3<f32>,
    @location(3) @interpolate(flat) parameters: vec4<f32>,
    @location(4) @interpolate(flat) more: vec4<f32>,
    // The rest comes from the globals, which a software renderer reads much faster here than in a fragment function.
    @location(5) @interpolate(flat) pixel_size: vec2<f32>,
    @location(6) light_uv: vec2<f32>,
    @location(7) @interpolate(flat) ambient: vec4<f32>,
    @location(8) @interpolate(flat) grade_shadows: vec4<f32>,
    @location(9) @interpolate(flat) grade_highlights: vec3<f32>,
}

// The vertex at the clip-space position `clip`, lit by the light at the point `lit_at` of the floor.
fn fragment_at(in: Vertex, clip: vec4<f32>, lit_at: vec2<f32>) -> Fragment {
    return Fragment(
        clip,
        in.uv.xy,
        in.colour,
        in.position.xyz,
        in.parameters,
        in.more,
        globals.screen.xy,
        light_uv(lit_at),
        globals.ambient,
        globals.grade_shadows,
        globals.grade_highlights.rgb,
    );
}

fn project(in: Vertex) -> vec4<f32> {
    let clip = globals.clip_from_world * vec4(in.position.xyz, 1.0);
    return vec4(clip.xy, mix(clip.z, clip.w * 0.99, in.position.w), clip.w);
}

struct Texel {
    @builtin(position) pixel: vec4<f32>,
    @location(0) uv: vec2<f32>,
}

@vertex
fn whole_target(@builtin(vertex_index) index: u32) -> Texel {
    let uv = vec2(f32(index >> 1u), f32(index & 1u)) * 2.0;
    return Texel(vec4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

fn noise(at: vec2<f32>) -> vec4<f32> {
    return textureSampleLevel(noise_texture, repeating, at, 0.0);
}

fn light_uv(at: vec2<f32>) -> vec2<f32> {
    return (at - globals.light_area.xy) * globals.light_area.zw;
}

fn light_at(uv: vec2<f32>) -> vec4<f32> {
    return textureSampleLevel(light_texture, clamped, uv, 0.0) * vec4(vec3(LIGHT_RANGE), 1.0);
}

// The direction to the lamps. It is shorter where they lie on several sides, or are faint.
fn direction_at(uv: vec2<f32>, light: vec3<f32>) -> vec2<f32> {
    return textureSampleLevel(direction_texture, clamped, uv, 0.0).xy / (luminance(light) + 0.05);
}

fn sky_at(uv: vec2<f32>) -> vec4<f32> {
    let texel = textureSampleLevel(sky_texture, clamped, uv, 0.0);
    return vec4(texel.rgb * texel.rgb, texel.a);
}

fn luminance(colour: vec3<f32>) -> f32 {
    return dot(colour, vec3(0.25, 0.65, 0.1));
}

// Compresses the highlights, so that the terrain stays darker than sprites, and applies the grade and the vignette.
fn graded(colour: vec3<f32>, in: Fragment) -> vec3<f32> {
    let from_middle = in.pixel.xy * in.pixel_size - 0.5;
    let exposed = colour * (in.ambient.w * (1.0 - 1.25 * dot(from_middle, from_middle)));
    let grey = luminance(exposed);
    let saturated = max(mix(vec3(grey), exposed, in.grade_shadows.w), vec3(0.0));
    return saturated * (1.0 / (1.0 + 1.8 * grey)) * in.grade_highlights + in.grade_shadows.rgb;
}

// From 0 to 1 over one pixel as `value` passes 0.
fn edge(value: f32) -> f32 {
    return saturate(value / max(fwidth(value), 1e-5) + 0.5);
}
