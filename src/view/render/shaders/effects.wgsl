// Draws plain shapes, flames, fireballs and clouds. Their `uv` runs from -1 to 1.

// The discriminants of `QuadShape`.
const DISC = 1u;
const GLOW = 2u;
const RING = 3u;
const LINE = 4u;
const SHADOW = 5u;
const SHOCKWAVE = 6u;
// Those of `FlameBands`.
const ALL_BANDS = 0u;
const OUTER_BANDS = 1u;
const INNER_BANDS = 2u;

@vertex
fn vertex(in: Vertex) -> Fragment {
    return fragment_at(in, project(in), in.position.xz);
}

// parameters.x: the `QuadShape`.
@fragment
fn shape(in: Fragment) -> @location(0) vec4<f32> {
    let radius = length(in.uv);
    let pixel = fwidth(radius);
    let inside = saturate((1.0 - radius) / pixel);
    let across = saturate((1.0 - abs(in.uv.y)) / fwidth(in.uv.y));
    let falloff = saturate(1.0 - radius);
    var opacity = 1.0;
    switch u32(in.parameters.x) {
        case DISC: { opacity = inside; }
        case GLOW: { opacity = falloff * falloff * falloff; }
        case RING: { opacity = inside * saturate((radius - max(0.86, 1.0 - pixel * 5.0)) / pixel); }
        case LINE: { opacity = across; }
        case SHADOW: { opacity = smoothstep(0.0, 0.6, falloff); }
        case SHOCKWAVE: { opacity = inside * pow(min(radius, 1.0), 26.0) * smoothstep(0.25, 0.7, noise(in.uv * 0.09 + in.world.xz * 0.02).b); }
        default: {}
    }
    return in.colour * opacity;
}

// Flat bands from deep red through orange and yellow to white, as `heat` goes from 0 to 1.
fn fire_bands(heat: f32) -> vec3<f32> {
    var colour = vec3(0.66, 0.04, 0.012);
    colour = mix(colour, vec3(1.05, 0.17, 0.015), edge(heat - 0.16));
    colour = mix(colour, vec3(1.25, 0.55, 0.04), edge(heat - 0.48));
    return mix(colour, vec3(1.6, 1.25, 0.55), edge(heat - 0.82));
}

// How far `at` is inside a pointed tongue of flame that leans by `lean` and is `height` tall.
fn tongue(at: vec2<f32>, lean: f32, height: f32) -> f32 {
    let up = at.y / height;
    return sqrt(saturate(up * 3.5)) * (1.0 - up) * height * 0.82 - abs(at.x - lean * sqrt(saturate(up * 1.6))) - max(-up, 0.0) * 9.0;
}

// parameters: the flame's own time, and its `FlameBands`.
@fragment
fn flame(in: Fragment) -> @location(0) vec4<f32> {
    let time = in.parameters.x;
    let up = 0.47 - in.uv.y * 0.5;
    let sway = noise(vec2(in.uv.x * 0.03 + time * 0.031, up * 0.24 - time * 0.36)).b - 0.5;
    let at = vec2(in.uv.x + sway * up * 1.0, up);
    // Each flame changes slowly between a single tongue and a wide fork.
    let form = sin(time * vec3(0.9, 1.3, 1.7) + vec3(0.0, 1.0, 3.0));
    let heights = vec3(0.8, 0.5, 0.52) + form * vec3(0.1, 0.22, 0.24) + sin(time * vec3(7.3, 9.1, 6.1)) * vec3(0.05, 0.07, 0.08);
    let inside = max(tongue(at, form.z * 0.22, heights.x), max(tongue(at, -0.6, heights.y), tongue(at, 0.6, heights.z)));
    let bands = u32(in.parameters.y);
    // The flames of a field are cooler, or their cores would add up to a glare.
    let heat = inside * 2.2 + select(0.34, 0.5, bands == ALL_BANDS) - up * 1.05 + sway * 0.3;
    // The base is soft and glows, so that the flames of a field run together.
    let base = smoothstep(-0.02, 0.2, up);
    let colour = fire_bands(select(heat, min(heat, 0.4), bands == OUTER_BANDS));
    let core = select(1.0, edge(heat - 0.36), bands == INNER_BANDS);
    return vec4(colour, base) * edge(inside) * core * smoothstep(0.0, 0.1, up) * in.colour;
}

// One ball of an explosion. colour: its element's. parameters: a seed; its heat; how far it has broken up; and how much
// it has the colours of fire.
@fragment
fn fireball(in: Fragment) -> @location(0) vec4<f32> {
    let lumps = noise(in.uv * 0.13 + in.parameters.x);
    let radius = length(in.uv) + (0.5 - sqrt(lumps.a)) * 0.3 + 0.12;
    let opacity = edge(min(1.0 - radius, 1.0 - length(in.uv))) * edge(lumps.b * 0.6 + 0.75 - radius * 0.35 - in.parameters.z * 1.3);
    let lit_side = length(in.uv + vec2(0.18, 0.25)) + (0.5 - sqrt(lumps.a)) * 0.35;
    let heat = in.parameters.y - lit_side * 0.55;
    let smoke = mix(vec3(0.03, 0.022, 0.03), vec3(0.085, 0.055, 0.06), edge(0.72 - lit_side))
        + vec3(0.3, 0.06, 0.01) * saturate(1.0 + heat * 2.2) * in.parameters.w;
    let fire = fire_bands(heat);
    let hot = mix(mix(in.colour.rgb * (0.3 + fire.r * 0.5), vec3(1.3), fire.b), fire, in.parameters.w);
    // The floor shows through the smoke.
    let cold = vec4(mix(in.colour.rgb * 0.2 + smoke, smoke, in.parameters.w), 1.0) * saturate(0.8 + in.parameters.y * 0.9);
    return mix(cold, vec4(hot, 1.0), edge(heat)) * opacity * in.colour.a;
}

// parameters.x: a phase that changes its shape.
@fragment
fn cloud(in: Fragment) -> @location(0) vec4<f32> {
    let billows = noise(in.uv * 0.1 + in.parameters.x * vec2(0.031, 0.047));
    let falloff = saturate(1.0 - length(in.uv));
    let density = smoothstep(0.12, 0.5, falloff * (0.2 + billows.r * 1.5));
    return vec4(in.colour.rgb * (0.7 + billows.g * 0.6 - in.uv.y * 0.35), in.colour.a) * density;
}
