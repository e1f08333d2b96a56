// Draws the light texture. The first texture holds the occluders: r stops lamplight, and g stops ambient light.

// An occluder this near to a lamp or to the lit point is ignored, so that neither shadows itself.
const LAMP_CLEARANCE = 0.6;
const POINT_CLEARANCE = 0.3;

struct Light {
    @location(0) colour: vec4<f32>,
    @location(1) direction: vec4<f32>,
}

@vertex
fn vertex(in: Vertex) -> Fragment {
    let uv = light_uv(in.position.xz);
    return fragment_at(in, vec4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), in.position.xz);
}

fn occluder(at: vec2<f32>) -> vec4<f32> {
    return textureSampleLevel(first_texture, clamped, light_uv(at), 0.0);
}

// Shade at the foot of walls, their shadow from the sky's light at the top left, and patches of that light.
@fragment
fn ambient(in: Fragment) -> Light {
    let at = in.world.xz;
    var shade = 0.0;
    for (var tap = 0; tap < 6; tap++) {
        let angle = f32(tap) * 1.0472 + 0.5;
        shade += occluder(at + vec2(cos(angle), sin(angle)) * 0.42).g * 0.13;
    }
    let towards_sky = vec2(-0.42, -0.75);
    shade += occluder(at + towards_sky * 0.55).g * 0.4 + smoothstep(0.5, 0.9, occluder(at + towards_sky * 1.25).g) * 0.22;
    let gap = noise(vec2(at.x * 0.021 - at.y * 0.012 - globals.cloud_shade.w * 0.003, at.y * 0.013)).b;
    let hue = sqrt(globals.cloud_light.rgb * globals.ambient.rgb);
    let light = hue * smoothstep(0.42, 0.72, gap) * saturate(1.0 - shade * 3.5) * globals.cloud_light.w * 0.75;
    return Light(vec4(light / LIGHT_RANGE, max(1.0 - shade, 0.2)), vec4(towards_sky * luminance(light), 0.0, 0.0));
}

// parameters: the lamp's position, and 1 if it casts shadows.
@fragment
fn lamp(in: Fragment) -> Light {
    let falloff = saturate(1.0 - length(in.uv));
    let ray = in.parameters.xy - in.world.xz;
    let distance = length(ray);
    let direction = ray / (distance + 0.25);
    let path = max(distance - LAMP_CLEARANCE - POINT_CLEARANCE, 0.0) * in.parameters.z * step(0.001, falloff);
    let steps = ceil(path * select(3.5, 1.6, QUALITY == LOW));
    var blocked = 0.0;
    for (var index = 0.5; index < steps; index += 1.0) {
        blocked += occluder(in.world.xz + ray / distance * (POINT_CLEARANCE + path * index / steps)).r * path / steps;
    }
    // A paler colour keeps firelight from turning pink under a blue sky.
    let colour = mix(in.colour.rgb, sqrt(in.colour.rgb * max(in.colour.r, max(in.colour.g, in.colour.b))), vec3(0.0, 0.55, 0.2));
    let light = colour * 0.85 * falloff * falloff * (0.55 + 0.45 * falloff) * exp(-blocked * 4.0);
    return Light(vec4(light / LIGHT_RANGE, 0.0), vec4(direction * luminance(light), 0.0, 0.0));
}
