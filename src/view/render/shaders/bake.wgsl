// Generates the noise texture, and the terrain's textures. All of them repeat.

struct Settings {
    dark: vec4<f32>,
    light: vec4<f32>,
    // w: how much the stain covers.
    stain: vec4<f32>,
    // xy: the number of pieces across and down. z: the side of the texture in tiles. w: the `TextureLayout`.
    grid: vec4<f32>,
    // Irregularity, joints, bevel and wear.
    shape: vec4<f32>,
    // Cracks and grain.
    marks: vec4<f32>,
}

@group(0) @binding(0) var<uniform> settings: Settings;

// Three random numbers from 0 to 1 for a cell of a grid that repeats after `period` cells.
fn random(cell: vec2<f32>, period: vec2<f32>, salt: u32) -> vec3<f32> {
    var state = vec3(vec2<u32>(cell - floor((cell + 0.5) / period) * period + 0.25), salt) * 1664525u + 1013904223u;
    state += state.yzx * state.zxy;
    state ^= state >> vec3(16u);
    state += state.yzx * state.zxy;
    state ^= state >> vec3(15u);
    return vec3<f32>((state * 747796405u) >> vec3(8u)) / 16777216.0;
}

fn gradient_noise(uv: vec2<f32>, cells: f32, salt: u32) -> f32 {
    let cell = floor(uv * cells);
    let within = uv * cells - cell;
    let blend = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
    var sum = 0.0;
    for (var corner = 0; corner < 4; corner++) {
        let offset = vec2(f32(corner & 1), f32(corner >> 1u));
        let weight = mix(1.0 - blend, blend, offset);
        sum += dot(random(cell + offset, vec2(cells), salt).xy * 2.0 - 1.0, within - offset) * weight.x * weight.y;
    }
    return sum;
}

fn fractal_noise(uv: vec2<f32>, salt: u32) -> f32 {
    var sum = 0.0;
    for (var octave = 0u; octave < 5u; octave++) {
        sum += gradient_noise(uv, f32(4u << octave), salt + octave) / f32(1u << octave);
    }
    return 0.5 + sum * 0.7;
}

// A point of one stone, plank or plate.
struct Piece {
    // The distance to the piece's edge, in tiles, and the direction to that edge.
    inset: f32,
    outwards: vec2<f32>,
    // Random numbers that are the same all over the piece.
    random: vec3<f32>,
    // The position from the piece's middle, in tiles, with x along its grain.
    local: vec2<f32>,
}

fn rectangle(local: vec2<f32>, half: vec2<f32>, rounding: f32, numbers: vec3<f32>) -> Piece {
    let radius = min(rounding, min(half.x, half.y));
    let corner = abs(local) - half + radius;
    let beyond = max(corner, vec2(0.0));
    let inset = radius - length(beyond) - min(max(corner.x, corner.y), 0.0);
    let sides = exp((corner - max(corner.x, corner.y)) * 24.0);
    return Piece(inset, normalize(sides) * sign(local), numbers, local);
}

// Which of a line of uneven spans holds `at`: its index, start and end.
fn span(at: f32, count: f32, row: f32, irregularity: f32) -> vec3<f32> {
    let period = vec2(count, 4096.0);
    let nearest = floor(at + 0.5);
    let joint = nearest + (random(vec2(nearest, row), period, 1u).x - 0.5) * irregularity;
    let side = select(-1.0, 1.0, at >= joint);
    let other = nearest + side + (random(vec2(nearest + side, row), period, 1u).x - 0.5) * irregularity;
    return vec3(min(nearest, nearest + side), min(joint, other), max(joint, other));
}

fn rows(uv: vec2<f32>, counts: vec2<f32>, size: vec2<f32>, rounding: f32) -> Piece {
    let irregularity = settings.shape.x;
    let row = span(uv.y * counts.y, counts.y, 999.0, irregularity * 0.45);
    let number = row.x - floor((row.x + 0.5) / counts.y) * counts.y;
    let x = uv.x * counts.x + number * 0.5 + random(vec2(0.0, number), counts, 2u).x * irregularity;
    let column = span(x, counts.x, number, irregularity * 0.8);
    let start = vec2(column.y, row.y);
    let end = vec2(column.z, row.z);
    let local = (vec2(x, uv.y * counts.y) - (start + end) / 2.0) * size;
    return rectangle(local, (end - start) * size / 2.0, rounding, random(vec2(column.x, number), counts, 3u));
}

fn polygons(uv: vec2<f32>, counts: vec2<f32>, size: vec2<f32>, irregularity: f32) -> Piece {
    let at = uv * counts;
    var sites: array<vec2<f32>, 9>;
    var nearest = 0;
    for (var index = 0; index < 9; index++) {
        let cell = floor(at) + vec2(f32(index % 3 - 1), f32(index / 3 - 1));
        sites[index] = cell + 0.5 + (random(cell, counts, 4u).xy - 0.5) * (0.45 + 0.5 * irregularity) - at;
        if length(sites[index]) < length(sites[nearest]) {
            nearest = index;
        }
    }
    // A smooth minimum of the distances to the edges rounds the corners.
    var closeness = 0.0;
    var outwards = vec2(0.0);
    for (var index = 0; index < 9; index++) {
        if index != nearest {
            let across = normalize(sites[index] - sites[nearest]);
            let weight = exp(-dot((sites[index] + sites[nearest]) / 2.0, across) * 26.0);
            closeness += weight;
            outwards += across * weight;
        }
    }
    let cell = floor(at) + vec2(f32(nearest % 3 - 1), f32(nearest / 3 - 1));
    return Piece(-log(closeness) / 26.0 * min(size.x, size.y), normalize(outwards), random(cell, counts, 5u), -sites[nearest] * size);
}

fn diamonds(uv: vec2<f32>, counts: vec2<f32>, size: vec2<f32>, rounding: f32) -> Piece {
    let at = uv * counts;
    let turned = vec2(at.x + at.y, at.y - at.x);
    let cell = floor(turned);
    var numbers = random(vec2(cell.x - cell.y, cell.x + cell.y + 1.0), counts * 2.0, 6u);
    numbers.x = abs(cell.x + cell.y) % 2.0 * 0.8 + numbers.x * 0.2;
    let side = min(size.x, size.y) * 0.7071;
    var piece = rectangle((turned - cell - 0.5) * side, vec2(side / 2.0), rounding, numbers);
    piece.outwards = vec2(piece.outwards.x - piece.outwards.y, piece.outwards.x + piece.outwards.y) * 0.7071;
    return piece;
}

fn parquet(uv: vec2<f32>, counts: vec2<f32>, size: vec2<f32>, rounding: f32) -> Piece {
    let square = floor(uv * counts.x);
    let is_turned = abs(square.x + square.y) % 2.0 > 0.5;
    let within = select(fract(uv * counts.x), fract(uv * counts.x).yx, is_turned);
    let strips = max(round(size.x / size.y), 1.0);
    let strip = floor(within.y * strips);
    let extent = vec2(size.x, size.x / strips);
    let local = (vec2(within.x, within.y * strips - strip) - 0.5) * extent;
    var piece = rectangle(local, extent / 2.0, rounding, random(square, counts.xx, 7u + u32(strip)));
    piece.outwards = select(piece.outwards, piece.outwards.yx, is_turned);
    return piece;
}

fn scales(uv: vec2<f32>, counts: vec2<f32>, size: vec2<f32>) -> Piece {
    // Each row overlaps the next, so a point belongs to the upper row if that reaches it.
    var piece: Piece;
    var shadow = 1.0;
    for (var below = 0.0; below < 2.0; below += 1.0) {
        let row = floor(uv.y * counts.y) + below;
        let x = uv.x * counts.x + row * 0.5;
        let local = vec2(fract(x) - 0.5, uv.y * counts.y - row) * size;
        let number = row - floor((row + 0.5) / counts.y) * counts.y;
        let numbers = random(vec2(floor(uv.x * counts.x + number * 0.5), number), counts, 8u);
        piece = rectangle(local, vec2(size.x / 2.0, size.y), size.x * 0.42, numbers);
        if piece.inset > 0.0 {
            break;
        }
        shadow = -piece.inset * 0.6;
    }
    piece.inset = min(piece.inset, shadow);
    return piece;
}

@fragment
fn bake_noise(in: Texel) -> @location(0) vec4<f32> {
    let cells = polygons(in.uv, vec2(8.0), vec2(1.0), 1.0).inset * 2.2;
    return vec4(fractal_noise(in.uv, 10u), fractal_noise(in.uv, 20u), 0.5 + gradient_noise(in.uv, 8.0, 30u), cells);
}

struct Baked {
    // The square root of the colour, which keeps dark colours smooth. Alpha is 0, which tells it from a sprite.
    @location(0) colour: vec4<f32>,
    // xy: the normal. z: the height, from 0 in a joint to 1.
    @location(1) normal: vec4<f32>,
}

@fragment
fn bake_texture(in: Texel) -> Baked {
    let counts = settings.grid.xy;
    let period = settings.grid.z;
    let size = period / counts;
    let wear = settings.shape.w;
    // `repeats` of the noise fit in the texture, each six tiles wide.
    let repeats = period / 6.0;
    let coarse = noise(in.uv * repeats);
    let fine = noise(in.uv * repeats * 3.0 + 0.3);
    let uv = in.uv + ((coarse.xy - 0.5) * 0.16 + (fine.xy - 0.5) * 0.05) * wear / period;
    let bevel = 0.02 + settings.shape.z * 0.2;
    let rounding = 0.03 + bevel * (0.5 + wear);

    var piece: Piece;
    // Adding a fraction changes no result. With a switch on a uniform alone, Mesa's software renderer compiles a copy of
    // this shader for each texture, and never frees it.
    switch u32(settings.grid.w + in.uv.x * 0.5) {
        case 0u: { piece = rows(uv, counts, size, rounding); }
        case 1u: { piece = polygons(uv, counts, size, settings.shape.x); }
        case 2u: { piece = diamonds(uv, counts, size, rounding); }
        case 3u: { piece = parquet(uv, counts, size, rounding); }
        default: { piece = scales(uv, counts, size); }
    }
    let texel = fwidth(in.uv.x) * period;
    let chips = smoothstep(0.58, 0.8, fine.g) * wear * 0.07;
    let inset = piece.inset - settings.shape.y * 0.055 - chips;
    let solid = smoothstep(-texel * 0.7, texel * 0.7, inset);
    let slope = 1.0 - smoothstep(0.0, bevel, inset);

    let own = piece.local + piece.random.yz * 37.0;
    let cracked = noise(own * 0.085 + (fine.xy - 0.5) * 0.016).a;
    let crack = (1.0 - smoothstep(0.012, 0.04 + texel, cracked)) * step(piece.random.y, settings.marks.x);
    let grain = (noise(own * vec2(0.05, 1.1)).r - 0.5) * settings.marks.y;
    let mottle = (noise(own * 0.16).g - 0.5) * (0.25 + 0.6 * wear) + (fine.r - 0.5) * 0.2 * wear;
    let pits = smoothstep(0.74, 0.8, noise(own * 0.55).r) * wear;

    let normal = piece.outwards * slope * 0.85 + (piece.random.yz - 0.5) * 0.14 * wear + (fine.xy - 0.5) * 0.45 * wear;
    var colour = mix(settings.dark.rgb, settings.light.rgb, piece.random.x);
    // The ambient light comes from the top left.
    colour *= 1.0 + dot(normal, vec2(-0.3, -0.62)) - slope * slope * 0.16;
    colour *= (1.0 + mottle + grain * 1.8) * (1.0 - 0.55 * crack) * (1.0 - 0.3 * pits);
    colour = mix(settings.dark.rgb * vec3(0.33, 0.32, 0.4), colour, solid);

    let patches = noise(in.uv + 0.6).g * 0.75 + fine.r * 0.3 + (1.0 - smoothstep(0.0, 0.22, inset)) * 0.085;
    let stain = smoothstep(0.0, 0.07, patches - mix(0.8, 0.48, settings.stain.w)) * step(0.001, settings.stain.w);
    colour = mix(colour, settings.stain.rgb * (0.45 + 0.3 * solid + fine.g * 0.7), stain * 0.8);
    let height = smoothstep(-0.02, 0.16, inset) * (0.7 + 0.3 * piece.random.z);
    return Baked(vec4(sqrt(max(colour, vec3(0.0))), 0.0), vec4(normal * solid * 0.5 + 0.5, height, 1.0));
}
