// Draws the square of a pool between the centres of four tiles. The textures are those of the floor.
// colour: the fill. parameters: how much each of the four tiles has of the pool. more: the edge, and the `PoolFinish`.

const RIPPLES = 0u;
const SHEEN = 1u;
const CRACKS = 2u;
const GLOW = 4u;
// `TextureRole::period` of a floor.
const FLOOR_PERIOD = 12.0;

@vertex
fn vertex(in: Vertex) -> Fragment {
    return fragment_at(in, project(in), in.position.xz);
}

fn cover_at(in: Fragment) -> f32 {
    let within = in.uv * 0.5 + 0.5;
    return mix(mix(in.parameters.x, in.parameters.y, within.x), mix(in.parameters.w, in.parameters.z, within.x), within.y);
}

// The floor under flames: charred stones, with glowing joints between them.
@fragment
fn embers(in: Fragment) -> @location(0) vec4<f32> {
    let at = in.world.xz;
    let cover = cover_at(in);
    let height = textureSampleLevel(second_texture, repeating, at / FLOOR_PERIOD, 0.0).z;
    let depth = cover - 0.4 + (noise(at * 0.09).r - 0.5) * 1.3 * saturate(cover * 4.0);
    let moving = noise(at * 0.16 + vec2(0.02, 0.05) * globals.clock.x);
    let heat = smoothstep(0.05, 0.85, depth) * (0.2 + 1.3 * moving.g);
    let cracks = (1.0 - smoothstep(0.0, 0.1, noise(at * 0.21).a)) * smoothstep(0.4, 0.65, moving.r);
    let joints = max(1.0 - smoothstep(0.05, 0.5, height), cracks * 0.6);
    let glow = vec3(0.3, 0.05, 0.004) * heat * heat * heat + vec3(1.3, 0.26 * heat, 0.015) * joints * heat;
    return vec4(glow * in.colour.rgb, smoothstep(-0.15, 0.2, depth) * saturate(cover * 3.0) * 0.7);
}

@fragment
fn pool(in: Fragment) -> @location(0) vec4<f32> {
    let at = in.world.xz;
    let time = globals.clock.x;
    let finish = u32(in.more.w);
    let cover = cover_at(in);
    let still = noise(at * 0.09);
    var height = 0.7;
    if QUALITY > LOW {
        height = textureSampleLevel(second_texture, repeating, at / FLOOR_PERIOD, 0.0).z;
    }
    // The liquid runs further along the joints of the floor.
    let depth = cover - 0.42 + ((still.r - 0.5) * 1.5 + (0.75 - height) * 0.2) * saturate(cover * 4.0) * saturate(1.25 - cover);
    let inside = edge(depth);

    let moving = noise(at * vec2(0.11, 0.17) + vec2(time * 0.013, time * 0.021) + still.gb * 0.06);
    let light = light_at(in.light_uv);
    let lit = in.ambient.rgb * (0.45 + 0.55 * light.a) * 0.9 + mix(light.rgb, vec3(luminance(light.rgb)), 0.6) * 0.45 + 0.25 * globals.cloud_light.w;
    let shore = 1.0 - smoothstep(0.02, 0.09, depth);
    var colour = in.colour.rgb * mix(1.15, 0.62, smoothstep(0.0, 0.55, depth));
    var gloss = 0.0;
    var glint = 0.0;
    if finish == RIPPLES {
        var caustics = 1.0 - smoothstep(0.0, 0.16, moving.a);
        if QUALITY > LOW {
            // The stones of the floor waver under a puddle, but a pit's liquid is too deep for that.
            let bed = textureSampleLevel(second_texture, repeating, (at + (moving.rg - 0.5) * 0.45) / FLOOR_PERIOD, 0.0).z;
            colour *= mix(0.8, 0.3 + 0.75 * bed, step(0.0, in.world.y)) * mix(vec3(0.8, 1.25, 1.0), vec3(0.7, 0.72, 0.9), smoothstep(0.1, 0.6, depth) * moving.b * 1.6);
            let bent = noise(at * vec2(0.16, 0.2) + (moving.gr - 0.5) * 0.22 - time * 0.012).a;
            caustics = pow(saturate(1.0 - bent * 4.0), 3.0) * 1.6;
        }
        // A second ripple follows the shore.
        let ripple = 1.0 - smoothstep(0.0, 0.035, abs(depth - 0.2 - 0.06 * sin(time * 1.3 + still.b * 9.0)));
        colour += in.more.rgb * (caustics * smoothstep(0.35, 0.7, still.b) * 0.2 + ripple * moving.r * 0.3);
        gloss = 0.16;
        glint = smoothstep(0.76, 0.8, noise(at * vec2(0.3, 0.8) + moving.rg * 0.35).b) * smoothstep(0.62, 0.72, still.g);
    } else if finish == SHEEN {
        let bands = 0.5 + 0.5 * cos(moving.b * 9.0 + still.r * 14.0 + vec3(0.0, 2.1, 4.2));
        colour += bands * 0.06 * smoothstep(0.4, 0.7, still.g);
        gloss = 0.07;
        glint = smoothstep(0.93, 1.0, bands.r) * 0.12;
    } else if finish == CRACKS {
        colour = mix(colour * (0.85 + still.a * 0.7), in.more.rgb, (1.0 - smoothstep(0.02, 0.07, still.a)) * 0.7);
        gloss = 0.18;
        glint = smoothstep(0.93, 0.96, sin((at.x + at.y) * 2.2 + still.b * 3.0)) * smoothstep(0.5, 0.6, still.b) * 0.4;
    }
    colour = mix(colour, in.more.rgb, shore * 0.8) * lit;
    if QUALITY > LOW {
        let sky = luminance(sky_at(in.pixel.xy * in.pixel_size + (moving.rg - 0.5) * 0.05).rgb);
        colour += in.more.rgb * sky * gloss * 1.5 * globals.cloud_light.w;
    }
    colour += (light.rgb * 0.5 + in.more.rgb * 0.45) * glint + light.rgb * gloss * moving.g * 0.14;
    if finish == GLOW {
        let veins = (1.0 - smoothstep(0.0, 0.2, moving.a)) * smoothstep(0.2, 0.55, moving.r);
        let body = in.colour.rgb * (0.4 + 2.2 * moving.g * still.b);
        colour = mix(body, in.more.rgb * 1.5, max(veins, shore));
    }
    let opacity = inside * mix(0.72, 0.95, smoothstep(0.0, 0.35, depth) + shore * 0.6);
    let wet_margin = smoothstep(-0.2, 0.0, depth) * 0.42 * step(0.001, gloss);
    return vec4(graded(colour, in) * opacity, opacity + wet_margin * (1.0 - opacity));
}
