// Draws the quads of `quads.rs`. Positions are in world space, and colours are premultiplied.

#import bevy_pbr::mesh_view_bindings::view

// x: brightness. y: 1 for terrain.
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> params: vec4<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var atlas: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var atlas_sampler: sampler;

// The colour that darkness fades to: the clear colour, in linear light.
const VOID = vec3(0.0033, 0.004, 0.0086);

// The discriminants of `QuadShape`.
const SPRITE = 0u;
const DISC = 2u;
const GLOW = 3u;
const RING = 4u;
const BACKDROP = 5u;

struct Vertex {
    @location(0) position: vec3<f32>,
    @location(1) uv: vec2<f32>,
    @location(2) colour: vec4<f32>,
    // x: the shape. y: the strength of the white flash. z: 1 if the quad is drawn over walls.
    @location(3) style: vec3<f32>,
}

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) @interpolate(perspective, centroid) uv: vec2<f32>,
    @location(1) @interpolate(perspective, centroid) colour: vec4<f32>,
    @location(2) @interpolate(flat) style: vec3<f32>,
}

@vertex
fn vertex(in: Vertex) -> Fragment {
    var clip = view.clip_from_world * vec4(in.position, 1.0);
    // In the editor the camera's axis is not at the middle of the window.
    let from_middle = length((clip.xy / clip.w + view.clip_from_view[2].xy) * vec2(1.0, 0.75));
    var light = 1.0 - params.y * 0.72 * smoothstep(0.3, 1.25, from_middle);
    if u32(in.style.x) != BACKDROP {
        light *= params.x;
    }
    clip.z = mix(clip.z, clip.w * 0.99, in.style.z);
    return Fragment(clip, in.uv, vec4(mix(VOID, in.colour.rgb, light), in.colour.a), in.style);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    // The bias picks the sharper of two mip levels.
    let texel = textureSampleBias(atlas, atlas_sampler, in.uv, -0.5);
    let radius = length(in.uv);
    let pixel = fwidth(radius);
    let inside = clamp((1.0 - radius) / pixel, 0.0, 1.0);
    switch u32(in.style.x) {
        case SPRITE: {
            let colour = texel * in.colour;
            return vec4(mix(colour.rgb, vec3(colour.a), in.style.y), colour.a);
        }
        case DISC: { return in.colour * inside; }
        case GLOW: {
            let falloff = max(1.0 - radius, 0.0);
            return in.colour * falloff * falloff * falloff;
        }
        case RING: { return in.colour * inside * clamp((radius - 0.86) / pixel, 0.0, 1.0); }
        default: { return in.colour; }
    }
}
