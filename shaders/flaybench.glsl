// Flaybench wounds and sphere masks for GLSL 3.30, GLSL ES 3.00 (at highp) and later.
// MIT licence.
//
// These functions declare no resources: you sample, they blend. In a fragment
// shader, fill a FlaySurface from the model's own material, call flayApplyMasks
// and then flayApplyWound, and light the result as usual.
//
// For sphere masks, first define FLAY_MASK_DATA(index) to fetch vec4 number
// index of the mask buffer, from a uniform array, a buffer or a float texture.
//
// Under a preset with flay.per_pixel, call flayShade in their place: see below.

struct FlaySurface {
    vec3 color;  // linear
    float roughness;
    float metallic;
    vec3 normal;  // unit length, in world space
    float flesh;  // start at 0; rises to 1 where flesh shows, to drive subsurface light
};

FlaySurface flayCover(FlaySurface surface, vec3 color, float roughness, float opacity) {
    surface.color = mix(surface.color, color, opacity);
    surface.roughness = mix(surface.roughness, roughness, opacity);
    surface.metallic = mix(surface.metallic, 0.0, opacity);
    surface.flesh = mix(surface.flesh, 1.0, opacity);
    return surface;
}

// ---- Wound textures

// Lays the wounds over a surface. Sample both textures at the wound atlas's
// UV: albedo from an sRGB texture, so that it arrives linear, and material from
// a linear one.
FlaySurface flayApplyWound(FlaySurface surface, vec3 albedo, vec4 material) {
    return flayCover(surface, albedo, material.g, material.a);
}

// Returns the depth of the wound. spanMM is the thickness of all five layers
// together; on a character, of the thickest region.
float flayWoundDepthMM(vec4 material, float spanMM) {
    return material.r * spanMM;
}

// Leans a surface's normal by a sample of the normal texture. position is in
// world space and uv is the atlas's; the mesh needs no tangents for that UV set.
// It takes derivatives, so call it outside any branch.
vec3 flayWoundNormal(vec3 normal, vec3 normalSample, vec3 position, vec2 uv) {
    vec3 positionX = dFdx(position), positionY = dFdy(position);
    vec2 uvX = dFdx(uv), uvY = dFdy(uv);
    float turn = uvX.x * uvY.y - uvX.y * uvY.x;
    if (turn == 0.0) return normal;
    vec3 right = normalize((positionX * uvY.y - positionY * uvX.y) / turn);
    vec3 up = normalize((positionX * uvY.x - positionY * uvX.x) / turn);
    vec3 tilt = normalSample * 2.0 - 1.0;
    vec3 lean = right * tilt.x + up * tilt.y;
    return normalize(lean + normal * (tilt.z - dot(lean, normal)));
}

// ---- Sphere masks

// The preset's flay.seed, flay.blood_color and flay.bruise_color, as the file has them.
struct FlayMaskStyle {
    uint seed;
    vec3 bloodColor;
    vec3 bruiseColor;
};

float flayEase(float x) {
    return smoothstep(0.0, 1.0, x);
}

#ifdef FLAY_MASK_DATA
// Returns the weights of gore (x) and bruise (y), from 0 to 1, at a point given
// in world space and in the mesh's rest pose, both in metres. The slot says which
// of the two its preset tests. masksPerSlot is what the buffer was made with.
vec2 flayMaskWeights(int slot, int masksPerSlot, vec3 worldPosition, vec3 restPosition) {
    int first = slot * (1 + 2 * masksPerSlot);
    vec4 header = FLAY_MASK_DATA(first);
    vec3 position = header.y > 0.5 ? restPosition : worldPosition;
    vec2 weights = vec2(0.0, 0.0);
    for (int i = 0; i < int(header.x); i++) {
        vec4 sphere = FLAY_MASK_DATA((first + 1 + 2 * i));
        vec4 edge = FLAY_MASK_DATA((first + 2 + 2 * i));
        weights = max(weights, edge.xy * flayEase((sphere.w - length(position - sphere.xyz)) * edge.z));
    }
    return weights;
}
#endif

uint flayPermute(uint n) {
    n = 747796405u * n + 2891336453u;
    n = 277803737u * (n ^ (n >> (4u + (n >> 28u))));
    return n ^ (n >> 22u);
}

float flayNoiseSlice(uint seed, uvec3 cell, vec2 within) {
    uint key = (0xC2B2AE35u * seed) ^ (0x27D4EB2Fu * cell.z);
    uint left = (0x9E3779B9u * cell.x) ^ key, right = (0x9E3779B9u * (cell.x + 1u)) ^ key;
    uint top = 0x85EBCA6Bu * cell.y, bottom = 0x85EBCA6Bu * (cell.y + 1u);
    float upper = mix(float(flayPermute(left ^ top)), float(flayPermute(right ^ top)), within.x);
    float lower = mix(float(flayPermute(left ^ bottom)), float(flayPermute(right ^ bottom)), within.x);
    return mix(upper, lower, within.y) / 4294967296.0;
}

// The runtime's own noise, so that a mask looks the same once it is baked.
float flayNoise(uint seed, vec3 position) {
    uvec3 cell = uvec3(ivec3(floor(position)));
    vec3 within = smoothstep(0.0, 1.0, position - floor(position));
    return mix(flayNoiseSlice(seed, cell, within.xy), flayNoiseSlice(seed, cell + uvec3(0u, 0u, 1u), within.xy), within.z);
}

vec3 flayLinear(vec3 srgb) {
    return mix(srgb / 12.92, pow(abs(srgb + 0.055) / 1.055, vec3(2.4, 2.4, 2.4)), step(0.04045, srgb));
}

// Lays blotchy gore and bruises over a surface, as the workbench draws them. To
// use materials of your own instead, blend to them by the weights, bruise first.
FlaySurface flayApplyMasks(FlaySurface surface, vec2 weights, vec3 restPosition, FlayMaskStyle style) {
    if (weights.x <= 0.0 && weights.y <= 0.0) return surface;
    uint seed = style.seed ^ 7u;
    float blotch = 0.65 * flayNoise(seed, restPosition * 70.0) + 0.35 * flayNoise(seed, restPosition * 230.0);

    float level = weights.y * (0.15 + 0.6 * blotch);
    vec3 thinBlood = clamp(sqrt(style.bloodColor) * (0.84 + 0.21 * style.bloodColor), 0.0, 1.0);
    vec3 rim = clamp(mix(style.bruiseColor, thinBlood, 0.5) * 1.15, 0.0, 1.0);
    vec3 bruise = mix(rim, style.bruiseColor, flayEase(1.25 * level));

    float streak = flayNoise(seed, restPosition * vec3(130.0, 20.0, 130.0));
    float thickness = clamp(1.05 * weights.x + 0.6 * blotch + 0.7 * streak - 0.95, 0.0, 1.0) * flayEase(6.0 * weights.x);
    vec3 gore = mix(thinBlood, 0.6 * style.bloodColor, thickness);
    float clarity = (1.0 - thickness) * (1.0 - thickness);
    float goreOpacity = 1.0 - clarity * clarity;

    float opacity = mix(1.0 - (1.0 - 0.85 * level) * (1.0 - 0.85 * level), 1.0, goreOpacity);
    float goreShare = goreOpacity / max(opacity, 1e-12);
    float roughness = mix(0.48, mix(0.5, 0.2, thickness), goreShare);
    return flayCover(surface, flayLinear(mix(bruise, gore, goreShare)), roughness, opacity);
}

// ---- The per-pixel look
//
// flayShade lays an actor's masks and wounds over a surface, from its draw list.
// It takes the place of all the calls above. First define, for the list's:
//
//   FLAY_DATA(row)             data, as a vec4
//   FLAY_TABLE(texel)          table, fetched at an ivec2, as a vec4 from 0 to 1
//   FLAY_POOL(texel)           pool, likewise
//   FLAY_TILE(image, uv, step) tiles: image 2i is the colour of tile i, and 2i + 1 its
//                              relief. Filter with repeat, at mipmap log2(step * size).
//
// Row 0 of each texture is its first in memory. None of them is sRGB.
//
// Names that begin with an underscore are private, and may change in any release.
// So may the layout of the textures: use the copy of this file that came with your library.

#ifdef FLAY_DATA
const int _FLAY_FRAME = 65;
const int _FLAY_ATLAS = 66;
const int _FLAY_DIALS = 67;
const int _FLAY_SKIN = 68;
const int _FLAY_FRESH_BLOOD = 69;
const int _FLAY_DRIED_BLOOD = 70;
const int _FLAY_BRUISE = 71;
const int _FLAY_INK = 72;
const int _FLAY_TINTS = 73;
const int _FLAY_ORGANS = 78;
const int _FLAY_TILES = 82;
const int _FLAY_ZONES = 94;
const int _FLAY_BLOOD_TILE = 5;
const int _FLAY_SKIN_TILE = 6;
const int _FLAY_NOISE_TILE = 7;
const int _FLAY_ORGAN_TILES = 8;

// What a mesh of the draw list interpolates, in metres. sink is 0 on a body.
struct FlayPlace {
    vec2 uv;
    vec3 world;
    vec3 rest;
    vec3 sink;
};

struct FlayPoint {
    FlayPlace at;
    FlayPlace stepX;
    FlayPlace stepY;
    vec3 normal;  // unit length, in the space of world, without any normal map
    vec3 restNormal;
    float pixelMM;
    bool bareSkin;  // the model has no material here, and the preset's skin stands in
};

// What flayShade finds, apart from the surface.
struct FlayWound {
    float sunk;  // 0 to 1: how far the pixel lies in a pit
    float hole;  // discard the pixel if this is over 0.5
    int layer;   // 0 skin, 1 fat, 2 muscle, 3 cortex, 4 marrow, 5 cavity, or -1 where there is no wound
};

// It takes derivatives, so call it outside any branch.
FlayPoint flayPoint(FlayPlace at, vec3 normal, vec3 restNormal, bool bareSkin) {
    FlayPoint p;
    p.at = at;
    p.stepX.uv = dFdx(at.uv);
    p.stepX.world = dFdx(at.world);
    p.stepX.rest = dFdx(at.rest);
    p.stepX.sink = dFdx(at.sink);
    p.stepY.uv = dFdy(at.uv);
    p.stepY.world = dFdy(at.world);
    p.stepY.rest = dFdy(at.rest);
    p.stepY.sink = dFdy(at.sink);
    p.normal = normal;
    p.restNormal = normalize(restNormal);
    p.pixelMM = 1000.0 * sqrt(length(cross(p.stepX.rest + p.stepX.sink, p.stepY.rest + p.stepY.sink)));
    p.bareSkin = bareSkin;
    return p;
}

// The rest serves flayShade, and follows the Go of package draw step for step.

struct _FlayPixel {
    bool onPage;
    ivec2 texel;
    vec2 within;
    float depthMM;
    float rimMM;
    float blood;
    vec3 depthSlope;
    vec3 rimSlope;
    vec3 bloodSlope;
    float shedAt;
    float bruise;
    float gore;
    float widthMM;
    float detail;
    float natural;
    float tatter;
    float splash;
    float streak;
    float blotch;
    vec3 splashSlope;
    vec3 restMM;
    vec3 restNormal;
    vec3 wall;
    vec3 lean;
    float open;
    float crease;
    float height;
    float wettable;
    float ink;
};

struct _FlayGrain {
    vec3 color;
    float crease;
    vec3 lean;
    vec3 otherLean;
    float roughness;
    float height;
};

struct _FlayFlesh {
    vec3 color;
    vec3 lean;
    float roughness;
    float crease;
    float height;
    float wettable;
    float overhang;
    float pale;
    int layer;
};

// Each vec3 is of bone, marrow and cavity.
struct _FlayFloor {
    vec3 shares;
    vec3 levels;
    vec3 edges;
    float shadow, clinging;
    int organ;
};

// thickness, wet and level.
struct _FlayFilm {
    vec3 body;
    vec3 lean;
};

float _flaySaturate(float x) {
    return clamp(x, 0.0, 1.0);
}

vec3 _flayDecode(vec3 srgb) {
    return srgb * (srgb * (srgb * 0.3053060 + 0.6821711) + 0.0125229);
}

vec3 _flayThinned(vec3 blood) {
    return sqrt(blood) * (0.84 + 0.21 * blood);
}

float _flayBand(float distanceMM, float lineMM, float pixelMM) {
    return _flaySaturate(0.5 + (lineMM / 2.0 - distanceMM) / pixelMM) - _flaySaturate(0.5 - (lineMM / 2.0 + distanceMM) / pixelMM);
}

// Returns the shares of a, b and normal in a direction.
vec3 _flayShares(vec3 a, vec3 b, vec3 normal, vec3 direction) {
    float volume = dot(cross(a, b), normal);
    if (abs(volume) < 1e-24) return vec3(0.0, 0.0, dot(normal, direction));
    return vec3(dot(cross(b, normal), direction), dot(cross(normal, a), direction), dot(cross(a, b), direction)) / volume;
}

vec3 _flayToWorld(FlayPoint p, vec3 direction) {
    vec3 a = p.stepX.rest + p.stepX.sink;
    vec3 b = p.stepY.rest + p.stepY.sink;
    vec3 shares = _flayShares(a, b, p.restNormal, direction);
    float shrink = sqrt((dot(a, a) + dot(b, b)) / (dot(p.stepX.world, p.stepX.world) + dot(p.stepY.world, p.stepY.world) + 1e-30));
    return (p.stepX.world * shares.x + p.stepY.world * shares.y) * shrink + p.normal * shares.z;
}

vec2 _flayLiveMasks(FlayPoint p) {
    vec4 header = FLAY_DATA(0);
    vec3 position = header.y > 0.5 ? p.at.rest : p.at.world;
    vec2 weights = vec2(0.0, 0.0);
    for (int i = 0; i < int(header.x); i++) {
        vec4 sphere = FLAY_DATA((1 + 2 * i));
        vec4 edge = FLAY_DATA((2 + 2 * i));
        weights = max(weights, edge.xy * flayEase((sphere.w - length(position - sphere.xyz)) * edge.z));
    }
    return weights;
}

// Returns the weight and slope of a texel some way from the nearest.
vec2 _flayFilter(int away, float within, float blur) {
    if (away == 0) return vec2(mix(0.75 - within * within, 0.25, blur), -2.0 * within);
    float side = sign(float(away));
    float nearness = 0.5 + side * within;
    if (away * away == 1) return vec2(mix(nearness * nearness / 2.0, 0.25, blur), side * nearness);
    return vec2(blur * nearness / 4.0, 0.0);
}

bool _flayFindTexel(vec2 uv, int firstRow, inout ivec2 found, inout vec2 within) {
    vec4 frame = FLAY_DATA(_FLAY_FRAME);
    if (frame.w == 0.0 || uv.x < -0.5) return false;
    float size = FLAY_DATA(_FLAY_ATLAS).x;
    vec2 position = clamp(uv, 0.0, 1.0) * size;
    ivec2 texel = ivec2(min(position, size - 1.0));
    ivec2 page = texel / 16;
    ivec4 bytes = ivec4(FLAY_TABLE((page + ivec2(0, firstRow))) * 255.0 + 0.5);
    int slot = bytes.x + 256 * bytes.y + 65536 * bytes.z - 1;
    if (slot < 0) return false;
    int row = slot / int(frame.y);
    found = ivec2((slot - row * int(frame.y)) * 40, row * 20) + texel - page * 16 + 2;
    within = position - vec2(texel) - 0.5;
    return true;
}

void _flayReadState(FlayPoint p, inout _FlayPixel x) {
    vec4 atlas = FLAY_DATA(_FLAY_ATLAS);
    x.onPage = _flayFindTexel(p.at.uv, 0, x.texel, x.within);
    x.rimMM = -atlas.z;
    if (!x.onPage) return;
    float blur = _flaySaturate((p.pixelMM / atlas.y - 1.0) / 2.5);
    int reach = blur > 0.0 ? 2 : 1;
    vec3 value = vec3(0.0, 0.0, 0.0);
    vec3 perU = value;
    vec3 perV = value;
    vec3 marks = value;
    for (int row = -reach; row <= reach; row++) {
        vec2 down = _flayFilter(row, x.within.y, blur);
        for (int column = -reach; column <= reach; column++) {
            vec2 across = _flayFilter(column, x.within.x, blur);
            vec4 left = FLAY_POOL((x.texel + ivec2(column, row)));
            vec4 right = FLAY_POOL((x.texel + ivec2(column + 20, row)));
            vec3 wound = vec3(left.x * 256.0 + left.y, left.z, left.w);
            value += wound * (across.x * down.x);
            perU += wound * (across.y * down.x);
            perV += wound * (across.x * down.y);
            marks += vec3(right.x * left.w, right.y, right.z) * (across.x * down.x);
        }
    }
    x.shedAt = marks.x / (value.z + 4e-9) * (255.0 / 32.0);
    x.bruise = marks.y;
    x.gore = marks.z;

    vec3 units = vec3(2.55, atlas.z * (255.0 / 128.0), 1.0);
    value *= units;
    perU *= units * (atlas.x / 1000.0);
    perV *= units * (atlas.x / 1000.0);
    x.depthMM = value.x;
    x.rimMM = value.y - atlas.z;
    x.blood = value.z;
    float volume = dot(cross(p.stepX.rest, p.stepY.rest), p.restNormal);
    float perVolume = abs(volume) < 1e-24 ? 0.0 : 1.0 / volume;
    vec3 ofX = cross(p.stepY.rest, p.restNormal) * perVolume;
    vec3 ofY = cross(p.restNormal, p.stepX.rest) * perVolume;
    vec3 ofU = ofX * p.stepX.uv.x + ofY * p.stepY.uv.x;
    vec3 ofV = ofX * p.stepX.uv.y + ofY * p.stepY.uv.y;
    x.depthSlope = ofU * perU.x + ofV * perV.x;
    x.rimSlope = ofU * perU.y + ofV * perV.y;
    x.bloodSlope = ofU * perU.z + ofV * perV.z;
}

// Lays a tile on a surface from the three sides of a box, whose axes are side and along.
_FlayGrain _flayReadTile(int tile, vec3 atMM, vec3 normal, vec3 side, vec3 along, float pixelMM, float enlarged) {
    vec3 third = cross(side, along);
    vec3 facing = abs(vec3(dot(normal, side), dot(normal, along), dot(normal, third)));
    facing -= max(facing.x, max(facing.y, facing.z)) - 0.16;
    float perMM = FLAY_DATA((_FLAY_TILES + tile)).x / enlarged;
    vec4 color = vec4(0.0, 0.0, 0.0, 0.0);
    vec2 finish = color.xy;
    _FlayGrain grain;
    grain.lean = color.xyz;
    grain.otherLean = color.xyz;
    float weights = 0.0;
    for (int plane = 0; plane < 3; plane++) {
        float weight = plane == 0 ? facing.x : (plane == 1 ? facing.y : facing.z);
        if (weight <= 0.0) continue;
        vec3 right = plane == 0 ? third : side;
        vec3 up = plane == 1 ? third : along;
        vec2 uv = vec2(dot(atMM, right), -dot(atMM, up)) * perMM;
        vec4 relief = FLAY_TILE((2 * tile + 1), uv, (pixelMM * perMM));
        if (tile != _FLAY_NOISE_TILE) {
            weight *= 0.2 + relief.w;
            weight *= weight;
            weight *= weight;
        }
        float share = weight / (weights + weight + 1e-30);
        weights += weight;
        vec4 leans = relief * 2.0 - 1.0;
        color = mix(color, FLAY_TILE((2 * tile), uv, (pixelMM * perMM)), share);
        finish = mix(finish, relief.zw, share);
        grain.lean = mix(grain.lean, right * leans.x + up * leans.y, share);
        grain.otherLean = mix(grain.otherLean, right * leans.z + up * leans.w, share);
    }
    grain.color = color.xyz;
    grain.crease = color.w;
    grain.roughness = finish.x;
    grain.height = finish.y;
    return grain;
}

_FlayGrain _flayReadUpright(int tile, _FlayPixel x, float pixelMM, float enlarged) {
    return _flayReadTile(tile, x.restMM, x.restNormal, vec3(1.0, 0.0, 0.0), vec3(0.0, 1.0, 0.0), pixelMM, enlarged);
}

void _flayReadNoise(inout _FlayPixel x) {
    _FlayGrain grain = _flayReadUpright(_FLAY_NOISE_TILE, x, x.widthMM, 1.0);
    x.tatter = grain.color.x - 0.5;
    x.splash = grain.color.y - 0.3;
    x.streak = grain.color.z - 0.5;
    x.blotch = grain.crease - 0.5;
    x.splashSlope = grain.otherLean * 0.8;
    float fraying = 2.6 * mix(0.25, 1.0, x.natural);
    x.rimMM += fraying * x.tatter;
    x.rimSlope += grain.lean * (fraying * 0.8);
}

void _flayShadeSkin(inout _FlayPixel x, inout FlaySurface s) {
    vec4 style = FLAY_DATA(_FLAY_SKIN);
    float detail = FLAY_DATA(_FLAY_FRESH_BLOOD).w * x.natural;
    s.color = _flayDecode(style.xyz);
    s.roughness = style.w;
    if (detail == 0.0) return;
    _FlayGrain skin = _flayReadUpright(_FLAY_SKIN_TILE, x, x.widthMM, 1.0);
    _FlayGrain broad = _flayReadUpright(_FLAY_NOISE_TILE, x, max(x.widthMM, 3.0), 5.3);
    float tone = 1.0 + detail * 4.0 * (skin.color.x - 0.5);
    float flush = detail * (0.16 * (skin.color.z - 0.5) + 0.22 * (broad.crease - 0.5));
    s.color *= tone - flush * vec3(0.2, 1.0, 0.9);
    s.roughness = _flaySaturate(s.roughness + detail * (skin.roughness - 0.5));
    x.lean = skin.lean * detail;
    x.crease = mix(x.crease, skin.crease, detail);
}

void _flayShadeBruise(_FlayPixel x, inout FlaySurface s) {
    if (x.bruise == 0.0) return;
    float specks = flayEase(5.0 * x.tatter + 2.0 * x.splash - 0.55) * flayEase(4.0 * x.bruise);
    float level = _flaySaturate(x.bruise * (1.0 + 0.9 * x.blotch + 0.35 * x.tatter) + 0.14 * specks);
    level = mix(0.75 * _flaySaturate(0.5 + (x.bruise + 0.1 * x.blotch - 0.3) * 25.0 / x.widthMM), level, x.natural);
    vec3 middle = FLAY_DATA(_FLAY_BRUISE).xyz;
    vec3 edge = mix(middle, _flayThinned(FLAY_DATA(_FLAY_FRESH_BLOOD).xyz), 0.5) * 1.15;
    float clarity = 1.0 - 0.85 * level;
    s.color = mix(s.color, _flayDecode(mix(edge, middle, flayEase(1.25 * level))), 1.0 - clarity * clarity);
    s.roughness = mix(s.roughness, 0.42, level * x.natural);
}

float _flayOverhang(float belowMM, float steepness, _FlayPixel x) {
    return flayEase(1.0 - belowMM / (0.15 + 2.2 * steepness)) * x.detail;
}

vec3 _flayGrainColor(int tile, vec3 tint, _FlayGrain grain, _FlayPixel x) {
    if (FLAY_DATA((_FLAY_TILES + tile)).z > 0.0) return grain.color;
    vec3 pale = mix(FLAY_DATA((_FLAY_TINTS + 3)).xyz, tint, 0.12);
    vec3 color = mix(tint * (2.0 * grain.color.x * (1.0 + 0.2 * x.blotch)), pale, grain.color.y);
    return mix(tint, mix(color, FLAY_DATA((_FLAY_TINTS + 2)).xyz, grain.color.z), x.natural);
}

vec3 _flayTissueColor(int layer, _FlayGrain grain, _FlayPixel x) {
    return _flayGrainColor(layer, FLAY_DATA((_FLAY_TINTS + layer)).xyz, grain, x);
}

// Returns one of four numbers, or a fifth.
float _flayOfLayer(int layer, vec4 first, float fifth) {
    return layer < 2 ? (layer == 0 ? first.x : first.y) : (layer == 2 ? first.z : (layer == 3 ? first.w : fifth));
}

_FlayFlesh _flayReadFlesh(vec3 atMM, vec3 wall, vec3 side, vec3 fibre, inout _FlayPixel x, vec4 ends, float slope) {
    float steepness = slope / sqrt(1.0 + slope * slope);
    float blurMM = x.widthMM * (0.7 * slope + 0.5 * steepness) + 0.02;
    float inkMM = FLAY_DATA(_FLAY_INK).w;
    _FlayFlesh f;
    f.color = vec3(0.0, 0.0, 0.0);
    f.lean = f.color;
    f.roughness = 0.0;
    f.crease = 0.0;
    f.height = 0.0;
    f.wettable = 0.0;
    f.overhang = 0.0;
    f.pale = 0.0;
    f.layer = 0;
    float left = 1.0;
    float most = 0.0;
    for (int layer = 0; layer < 5; layer++) {
        float share = left;
        float pastMM = 0.0;
        float reachMM = 0.0;
        if (layer < 4) {
            float endMM = _flayOfLayer(layer, ends, 0.0);
            pastMM = x.depthMM - endMM;
            reachMM = layer < 2 ? x.natural * min(0.15 + 1.5 * steepness, 0.45 * endMM) : 0.0;
            x.ink = max(x.ink, x.open * _flayBand(abs(pastMM) / (steepness + 0.01), inkMM / 2.0, 1.2 * x.widthMM));
        }
        if (pastMM > reachMM + blurMM / 2.0) {
            f.overhang = max(f.overhang, _flayOverhang(pastMM, steepness, x));
            continue;
        }
        _FlayGrain grain = _flayReadTile(layer, atMM, wall, side, fibre, x.widthMM, 1.0);
        if (layer < 4) {
            pastMM -= reachMM * _flaySaturate(grain.height + x.tatter) * 2.0 - reachMM;
            share *= _flaySaturate(0.5 - pastMM / blurMM);
            f.overhang = max(f.overhang, (left - share) * _flayOverhang(pastMM, steepness, x));
        }
        f.color += _flayTissueColor(layer, grain, x) * share;
        f.lean += grain.lean * share;
        f.roughness += grain.roughness * share;
        f.crease += grain.crease * share;
        f.height += grain.height * share;
        f.wettable += _flayOfLayer(layer, vec4(1.15, 0.8, 0.8, 0.5), 0.8) * share;
        if (share > most) {
            f.layer = layer;
            most = share;
        }
        left -= share;
        if (left <= 0.0) break;
    }
    return f;
}

bool _flayReadFloor(FlayPoint p, _FlayPixel x, float slope, inout _FlayFloor bottom) {
    int firstRow = int(FLAY_DATA(_FLAY_ORGANS).w);
    ivec2 texel = ivec2(0, 0);
    vec2 within = vec2(0.0, 0.0);
    if (firstRow == 0) return false;
    if (!_flayFindTexel(p.at.uv, firstRow, texel, within)) return false;
    vec3 perU = vec3(0.0, 0.0, 0.0);
    vec3 perV = perU;
    for (int row = -1; row <= 1; row++) {
        vec2 down = _flayFilter(row, within.y, 0.0);
        for (int column = -1; column <= 1; column++) {
            vec2 across = _flayFilter(column, within.x, 0.0);
            vec4 bytes = FLAY_POOL((texel + ivec2(column, row)));
            vec3 levels = bytes.xyz * 2.0 - 1.0;
            bottom.levels += levels * (across.x * down.x);
            perU += levels * (across.y * down.x);
            perV += levels * (across.x * down.y);
            bottom.shadow += bytes.w * across.x * down.x;
        }
    }
    float texelMM = FLAY_DATA(_FLAY_ATLAS).y * sqrt(1.0 + slope * slope);
    vec3 withinMM = bottom.levels * texelMM / (sqrt(perU * perU + perV * perV) + 0.02);
    bottom.shares = clamp(0.5 + withinMM / (1.2 * x.widthMM), 0.0, 1.0);
    bottom.edges = abs(withinMM);
    bottom.organ = int(FLAY_POOL((texel + ivec2(20, 0))).x * 255.0 + 0.5);
    return true;
}

void _flayLay(inout _FlayFlesh f, _FlayGrain grain, vec3 color, float wettable, float share, int layer) {
    f.color = mix(f.color, color, share);
    f.lean = mix(f.lean, grain.lean, share);
    f.roughness = mix(f.roughness, grain.roughness, share);
    f.crease = mix(f.crease, grain.crease, share);
    f.height = mix(f.height, grain.height, share);
    f.wettable = mix(f.wettable, wettable, share);
    f.overhang *= 1.0 - share;
    if (share >= 0.5) f.layer = layer;
}

void _flayAddFloor(inout _FlayFlesh f, _FlayFloor at, vec3 atMM, vec3 wall, vec3 side, vec3 fibre, float facing, inout _FlayPixel x) {
    vec3 dark = FLAY_DATA(_FLAY_FRESH_BLOOD).xyz * 0.42;
    f.overhang = max(f.overhang, flayEase(1.2 + 1.6 * max(at.levels.z, at.levels.x)));
    f.color = mix(f.color, dark * 0.5, at.shadow);
    if (at.shares.z > 0.0 && at.shares.x < 1.0) {
        _FlayGrain grain = _flayReadTile(_FLAY_ORGAN_TILES + at.organ, atMM, wall, side, fibre, x.widthMM, 1.0);
        vec3 color = _flayGrainColor(_FLAY_ORGAN_TILES + at.organ, FLAY_DATA((_FLAY_ORGANS + at.organ)).xyz, grain, x);
        float light = flayEase(1.2 - 1.2 * at.shadow) * flayEase(2.0 * facing - 0.05) * flayEase(0.2 + 1.1 * at.levels.z);
        light = mix(flayEase(8.0 * light - 1.5), light, x.natural);
        grain.roughness = mix(0.6, grain.roughness, light);
        _flayLay(f, grain, mix(dark, color, light), 0.13 * light, at.shares.z, 5);
    }
    if (at.shares.x > 0.0) {
        _FlayGrain grain = _flayReadTile(3, atMM, wall, side, fibre, x.widthMM, 1.0);
        float stained = flayEase(0.5 + at.clinging - 1.1 * at.levels.x + 1.4 * x.blotch + 0.7 * x.tatter) * x.natural;
        vec3 color = mix(_flayTissueColor(3, grain, x), FLAY_DATA(_FLAY_TINTS).xyz, 0.55 * stained);
        color = mix(color, dark * 0.5, at.shadow * (1.0 - at.shares.z));
        _flayLay(f, grain, color, 0.22 + 0.6 * stained, at.shares.x, 3);
    }
    if (at.shares.x * at.shares.y > 0.0) {
        _FlayGrain grain = _flayReadTile(4, atMM, wall, side, fibre, x.widthMM, 1.0);
        _flayLay(f, grain, _flayTissueColor(4, grain, x), 0.8, at.shares.x * at.shares.y, 4);
    }
    f.pale = max(at.shares.x, at.shares.z);
    float nearest = min(at.edges.x, mix(at.edges.z, at.edges.y, at.shares.x));
    x.ink = max(x.ink * (1.0 - at.shares.x), x.open * _flayBand(nearest, FLAY_DATA(_FLAY_INK).w / 2.0, 1.2 * x.widthMM));
}

void _flayShadeWound(FlayPoint p, inout _FlayPixel x, inout FlaySurface s, inout FlayWound found) {
    if (!x.onPage || x.rimMM <= -3.0) return;
    ivec2 nearby = ivec2(x.within + 1.6 * vec2(x.tatter, x.blotch) + 2.5) - 2;
    int zone = int(FLAY_POOL((x.texel + nearby + ivec2(20, 0))).w * 255.0 + 0.5);
    float edgeMM = min(1.2 * x.widthMM, 6.0);
    x.open = _flaySaturate(0.5 + x.rimMM / edgeMM);
    x.ink = _flayBand(abs(x.rimMM), FLAY_DATA(_FLAY_INK).w, edgeMM);
    if (zone == 0) {
        found.hole = x.open;
        x.open = 0.0;
        return;
    }
    float collar = _flaySaturate(1.0 + x.rimMM / 3.0) * x.natural;
    collar *= collar;
    vec3 graze = _flayDecode(mix(FLAY_DATA(_FLAY_TINTS).xyz, FLAY_DATA((_FLAY_TINTS + 2)).xyz, 0.5));
    s.color = mix(s.color, graze, collar * _flaySaturate(0.4 + x.blotch + 0.5 * x.crease));
    x.lean -= x.rimSlope * (0.22 * collar * x.detail);
    if (x.open == 0.0) return;

    vec4 dials = FLAY_DATA(_FLAY_DIALS);
    vec3 down = normalize(p.at.sink - p.restNormal * 1e-3);
    vec3 wall = normalize(p.restNormal * (1.0 + dot(down, x.depthSlope)) - x.depthSlope * dot(down, p.restNormal));
    vec3 atMM = x.restMM + 1000.0 * p.at.sink;
    if (FLAY_DATA(_FLAY_FRAME).z == 0.0) atMM -= p.restNormal * x.depthMM;
    vec3 fibre = FLAY_DATA((_FLAY_ZONES + 2 * zone + 1)).xyz;
    vec3 side = normalize(vec3(fibre.y + 0.001, -fibre.x, 0.0));
    float slope = length(x.depthSlope);
    _FlayFlesh f = _flayReadFlesh(atMM, wall, side, fibre, x, FLAY_DATA((_FLAY_ZONES + 2 * zone)), slope);
    _FlayFloor bottom;
    bottom.shares = vec3(0.0, 0.0, 0.0);
    bottom.levels = bottom.shares;
    bottom.edges = bottom.shares;
    bottom.shadow = 0.0;
    bottom.organ = 0;
    float facing = -dot(wall, down);
    bottom.clinging = 0.6 + 1.2 * (1.0 - facing);
    if (_flayReadFloor(p, x, slope, bottom)) _flayAddFloor(f, bottom, atMM, wall, side, fibre, facing, x);
    float cut = flayEase(1.0 - x.rimMM / (0.7 + x.widthMM)) * x.natural * x.detail;
    vec3 lean = f.lean * (dials.z * x.natural) + x.rimSlope * cut;

    float pit = x.depthMM / (x.depthMM + 12.0);
    float reached = (1.0 - 0.36 * pit * (1.0 - f.pale)) * (1.0 - 0.45 * f.crease) * (1.0 - 0.5 * f.overhang) * (1.0 - 0.35 * cut);
    float lost = dials.y * x.natural * (1.0 - reached);
    vec3 color = f.color * vec3(1.0 - 0.6 * lost, 1.0 - lost, _flaySaturate(1.0 - 1.1 * lost));
    s = flayCover(s, _flayDecode(color), mix(1.0, mix(0.45, f.roughness, x.detail), x.natural), x.open);

    x.wall = mix(x.wall, wall, x.open * mix(0.4, 1.0, x.detail));
    x.lean = mix(x.lean, lean, x.open);
    x.crease = mix(x.crease, f.crease, x.open);
    x.height = f.height;
    x.wettable = f.wettable;
    found.sunk = _flaySaturate(x.depthMM / 4.0) * x.open;
    found.layer = x.open >= 0.5 ? f.layer : -1;
}

_FlayFilm _flayFilmOnSkin(_FlayPixel x, float field) {
    float splashing = 0.5 * flayEase(field / 0.14) * mix(1.0, 0.1, flayEase((field - 0.3) / 0.14));
    splashing /= 1.0 + 160.0 * dot(x.bloodSlope, x.bloodSlope);
    float over = field + splashing * x.splash + 0.05 * x.streak - 0.3;
    vec3 rise = x.bloodSlope + x.splashSlope * splashing;
    float wet = _flaySaturate(0.5 + over / ((length(rise) + 0.01) * 1.2 * x.widthMM)) * flayEase(field / 0.05);
    float depth = _flaySaturate(over / 0.3);
    float smeared = field * (1.0 + 1.7 * x.streak + 0.9 * x.blotch);
    float smear = (0.06 * flayEase((smeared - 0.11) * 40.0) + smeared * (0.3 + 1.6 * smeared)) * (0.7 + 0.8 * x.crease) * x.natural;
    _FlayFilm f;
    f.body = vec3(mix(min(smear, 0.36), mix(0.4, 0.95, depth * (2.0 - depth)), wet), wet, wet * mix(0.6, 1.0, depth));
    f.lean = rise * (-4.5 * (1.0 - depth) / (1.0 + 4.0 * length(rise)) * wet * x.detail);
    return f;
}

_FlayFilm _flayFilmOnFlesh(_FlayPixel x, float field) {
    float shed = field * x.wettable * (1.0 + 0.9 * x.blotch * x.natural);
    float pool = shed + 0.3 * x.splash - mix(0.75, 0.36 + 0.5 * x.height, x.natural);
    float level = _flaySaturate(0.5 + pool / mix(0.04 * x.widthMM, 0.16 + 0.1 * x.widthMM, x.natural));
    float thickness = _flaySaturate(shed * (0.52 + 0.7 * x.crease) * x.natural + level * (0.2 + 0.5 * max(pool, 0.0)));
    _FlayFilm f;
    f.body = vec3(thickness, flayEase(3.0 * thickness), level);
    f.lean = x.splashSlope * (-0.9 * level * x.detail);
    return f;
}

vec3 _flayDye(vec3 thin, float brightest) {
    vec3 fresh = FLAY_DATA(_FLAY_FRESH_BLOOD).xyz;
    brightest *= _flaySaturate(max(fresh.x, max(fresh.y, fresh.z)) / 0.36);
    return thin * (brightest / (max(thin.x, max(thin.y, thin.z)) + 1e-4));
}

void _flayShadeBlood(inout _FlayPixel x, inout FlaySurface s) {
    float bloodiness = FLAY_DATA(_FLAY_DIALS).x;
    float shed = bloodiness > 0.0 ? x.blood * (0.55 + 0.56 * bloodiness) : 0.0;
    float spattered = bloodiness >= 0.0 ? x.gore * (0.27 + 0.17 * x.gore * x.gore) : 0.0;
    if (shed == 0.0 && spattered == 0.0) return;
    _FlayFilm f = _flayFilmOnSkin(x, max(shed, spattered));
    if (x.open > 0.0) {
        _FlayFilm inside = _flayFilmOnFlesh(x, shed);
        f.body = mix(f.body, inside.body, x.open);
        f.lean = mix(f.lean, inside.lean, x.open);
    }
    float thickness = f.body.x;
    float dryness = flayEase((FLAY_DATA(_FLAY_FRAME).x - x.shedAt) * mix(1.6, 1.0, thickness)) * flayEase(x.blood * 25.0);

    vec3 fresh = FLAY_DATA(_FLAY_FRESH_BLOOD).xyz;
    vec4 dried = FLAY_DATA(_FLAY_DRIED_BLOOD);
    float roughness = 0.13;
    if (dried.w > 0.0) {
        _FlayGrain own = _flayReadUpright(_FLAY_BLOOD_TILE, x, x.widthMM, 1.0);
        fresh = mix(fresh, own.color, FLAY_DATA((_FLAY_TILES + _FLAY_BLOOD_TILE)).z);
        roughness = own.roughness;
        f.lean += own.lean * f.body.y;
    }
    vec3 blood = mix(fresh, dried.xyz, dryness);
    vec3 thin = _flayDecode(_flayThinned(blood));
    vec3 glass = _flayDye(thin, 0.8);
    vec3 color = mix(mix(s.color * glass, thin, 0.3), _flayDecode(blood * 0.62), _flaySaturate(1.35 * thickness - 0.25));
    color = mix(_flayDecode(blood), color, x.natural);
    float clarity = _flaySaturate(1.0 - mix(3.0, 1.7, x.natural) * thickness);

    s = flayCover(s, color, s.roughness, 1.0 - clarity * clarity);
    roughness = mix(1.0, mix(mix(0.4, roughness, x.detail), 0.62, dryness), x.natural);
    s.roughness = mix(s.roughness, roughness, f.body.y);
    float swollen = 1.0 - 0.7 * dryness;
    x.lean = x.lean * (1.0 - 0.8 * f.body.z * swollen) + f.lean * (swollen * x.natural);
}

void _flayShadeFlesh(FlayPoint p, inout _FlayPixel x, inout FlaySurface s, inout FlayWound found) {
    _flayShadeBruise(x, s);
    _flayShadeWound(p, x, s, found);
    _flayShadeBlood(x, s);
}

struct _FlayTear {
    float wear;
    vec3 slope;
    float withinMM;
    float open;
    float thread;
};

// 0 is flesh, 1 cloth and 2 armor.
int _flayKindOf(vec4 marks) {
    return int(marks.z * 255.0 + 0.5) & 3;
}

int _flayKind(_FlayPixel x) {
    if (!x.onPage) return 0;
    return _flayKindOf(FLAY_POOL((x.texel + ivec2(20, 0))));
}

bool _flayIsHollow(_FlayPixel x) {
    return FLAY_POOL((x.texel + ivec2(20, 0))).w == 0.0;
}

_FlayTear _flayReadTear(FlayPoint p, _FlayPixel x) {
    vec4 nearest = FLAY_POOL((x.texel + ivec2(20, 0)));
    vec3 sums = vec3(0.0, 0.0, 0.0);
    for (int row = -1; row <= 1; row++) {
        vec2 down = _flayFilter(row, x.within.y, 0.0);
        for (int column = -1; column <= 1; column++) {
            vec2 across = _flayFilter(column, x.within.x, 0.0);
            vec4 marks = FLAY_POOL((x.texel + ivec2(column + 20, row)));
            float wear = (_flayKindOf(marks) == _flayKindOf(nearest) ? marks.y : nearest.y) * (255.0 / 128.0);
            sums += vec3(across.x * down.x, across.y * down.x, across.x * down.y) * wear;
        }
    }
    float volume = dot(cross(p.stepX.rest, p.stepY.rest), p.restNormal);
    float perVolume = abs(volume) < 1e-24 ? 0.0 : 1.0 / volume;
    vec3 alongX = cross(p.stepY.rest, p.restNormal) * dot(p.stepX.uv, sums.yz);
    vec3 alongY = cross(p.restNormal, p.stepX.rest) * dot(p.stepY.uv, sums.yz);
    _FlayTear t;
    t.wear = sums.x;
    t.slope = (alongX + alongY) * (perVolume * FLAY_DATA(_FLAY_ATLAS).x / 1000.0);
    t.withinMM = 0.0;
    t.open = 0.0;
    t.thread = 0.0;
    return t;
}

uint _flayScramble(uint n) {
    n += 0x9E3779B9u;
    n = (n ^ (n >> 16u)) * 0x85EBCA6Bu;
    n = (n ^ (n >> 13u)) * 0xC2B2AE35u;
    return n ^ (n >> 16u);
}

float _flayThread(float acrossMM, float withinMM, _FlayPixel x) {
    float number = floor(acrossMM / 0.9);
    float chance = float(_flayScramble(uint(int(number))) >> 22u) / 1023.0;
    float lengthMM = (1.2 * chance * chance + 3.6 * flayEase(4.0 * chance - 3.0)) * x.natural * _flaySaturate(2.0 - 2.0 * x.widthMM);
    float asideMM = abs(acrossMM - (number + 0.5) * 0.9);
    float halfMM = 0.1 + 0.14 * _flaySaturate((lengthMM - withinMM) / 3.0);
    float along = _flaySaturate(0.5 + (lengthMM - withinMM) / x.widthMM) * _flaySaturate(4.0 * lengthMM);
    return _flaySaturate(0.5 + (halfMM - asideMM) / x.widthMM) * along;
}

void _flayFrayTear(_FlayPixel x, inout _FlayTear t) {
    bool cloth = _flayKind(x) == 1;
    float ragged = mix(0.25, 1.0, x.natural);
    if (cloth) {
        t.withinMM = (t.wear - 1.0) * FLAY_DATA(_FLAY_ATLAS).z + 3.0 * x.tatter * ragged;
    } else {
        t.withinMM = (t.wear - 1.0) / max(length(t.slope), 0.05);
        t.withinMM += (3.5 * x.tatter + 2.0 * x.blotch) * ragged * flayEase(4.0 * t.wear - 2.5);
    }
    t.open = _flaySaturate(0.5 + t.withinMM / min(1.2 * x.widthMM, 6.0)) * flayEase(5.0 * t.wear - 0.5);
    if (!cloth || t.withinMM < -3.0 || x.widthMM > 1.0) return;
    vec3 facing = x.restNormal * x.restNormal;
    vec2 weave = facing.y > 0.6 ? x.restMM.xz : (facing.x > facing.z ? x.restMM.zy : x.restMM.xy);
    float loose = max(t.withinMM + 0.5, 0.0);
    float warp = _flayThread(weave.x + loose * (2.2 * x.blotch + 0.3 * x.tatter), t.withinMM, x);
    float weft = _flayThread(weave.y + loose * (1.6 * x.splash + 0.3 * x.tatter + 0.3), t.withinMM, x);
    t.thread = max(warp, weft);
    t.open *= 1.0 - t.thread;
}

void _flayShadeCloth(inout _FlayPixel x, _FlayTear t, inout FlaySurface s) {
    float frayed = flayEase(1.0 + t.withinMM / 1.5) * flayEase(5.0 * t.wear - 0.5) * x.natural;
    x.lean -= t.slope * (FLAY_DATA(_FLAY_ATLAS).z * 0.35 * frayed * x.detail);

    float bloodiness = FLAY_DATA(_FLAY_DIALS).x;
    float shed = bloodiness > 0.0 ? x.blood * (0.55 + 0.56 * bloodiness) : 0.0;
    float field = shed * (1.0 + (0.7 * x.blotch + 0.6 * x.streak + 0.45 * x.tatter) * x.natural);
    float soaked = mix(_flaySaturate(0.5 + (field - 0.2) * 30.0 / x.widthMM), flayEase((field - 0.03) / 0.24), x.natural);
    float sodden = flayEase((field - 0.2) / 0.4) * x.natural;
    float dryness = flayEase((FLAY_DATA(_FLAY_FRAME).x - x.shedAt) * mix(1.6, 1.0, sodden));
    vec3 blood = mix(FLAY_DATA(_FLAY_FRESH_BLOOD).xyz, FLAY_DATA(_FLAY_DRIED_BLOOD).xyz, dryness);
    vec3 dye = _flayDye(_flayDecode(_flayThinned(blood)), 0.55);
    vec3 color = mix(s.color * dye, _flayDecode(blood * mix(0.85, 0.45, sodden)), mix(0.3, 0.72, sodden));
    color = mix(_flayDecode(blood), color, x.natural) * (1.0 + (0.9 * x.tatter + 0.7 * x.blotch) * sodden);
    vec3 own = s.color;
    s = flayCover(s, color, mix(s.roughness, 1.0, x.natural), soaked);
    vec3 fibres = mix(s.color, own, 0.12) * 2.2 + 0.006;
    float pale = max(t.thread, 1.0 - x.detail * _flaySaturate(2.0 - 2.0 * x.widthMM));
    s = flayCover(s, mix(s.color * 0.6, fibres, pale), 1.0, 0.85 * frayed);
    x.blood = min(x.blood, 0.04);
    x.gore *= 1.0 - soaked;
}

void _flayShadeArmor(inout _FlayPixel x, _FlayTear t, inout FlaySurface s) {
    if (t.wear == 0.0) return;
    vec3 bearing = t.slope * (14.0 / (length(t.slope) + 0.004));
    vec3 side = vec3(1.0, 0.0, 0.0), up = vec3(0.0, 1.0, 0.0);
    _FlayGrain grain = _flayReadTile(_FLAY_NOISE_TILE, bearing, x.restNormal, side, up, 2.0 * x.widthMM, 1.0);
    float ray = (grain.color.x - 0.5) * x.natural * flayEase(16.0 * length(t.slope));
    float scored = t.wear * (1.0 + 2.6 * ray + 1.2 * x.tatter * x.natural) + 0.25 * ray * flayEase(12.0 * t.wear);
    float bright = _flaySaturate(0.5 + (scored - 0.24) / (0.02 + 0.08 * x.widthMM)) * flayEase(20.0 * t.wear);
    s = flayCover(s, s.color * 0.35, 0.7, 0.7 * flayEase(7.0 * t.wear) * x.natural);

    float curled = flayEase(1.0 + t.withinMM / 1.4) * x.natural;
    float metal = (0.62 - 0.24 * x.natural + 0.5 * ray + 0.3 * x.tatter * x.natural) * (1.0 - 0.75 * curled * curled);
    s = flayCover(s, vec3(metal, metal, metal), mix(1.0, 0.4 + 0.3 * x.blotch, x.natural), bright);
    s.metallic = mix(s.metallic, 0.8 * x.natural, bright);
    x.blood *= mix(1.0, flayEase((x.blood - 0.3) / 0.15), bright);
    x.gore *= 1.0 - bright;
    vec3 inward = t.slope / (length(t.slope) + 0.02);
    x.wall = normalize(x.wall + t.slope * (4.0 * x.detail));
    x.lean += (inward * (0.9 * curled) + cross(inward, x.restNormal) * (0.7 * ray * bright)) * x.detail;
}

void _flayShadeGarment(FlayPoint p, inout _FlayPixel x, inout FlaySurface s, inout FlayWound found) {
    _FlayTear t = _flayReadTear(p, x);
    _flayFrayTear(x, t);
    x.bruise = 0.0;
    _FlayPixel inner = x;
    FlaySurface under = s;
    if (_flayKind(x) == 1) {
        _flayShadeCloth(x, t, s);
    } else {
        _flayShadeArmor(x, t, s);
    }
    _flayShadeBlood(x, s);
    x.ink = _flayBand(abs(t.withinMM), FLAY_DATA(_FLAY_INK).w, min(1.2 * x.widthMM, 6.0)) * flayEase(5.0 * t.wear - 0.5);
    if (_flayIsHollow(x)) {
        found.hole = t.open;
        return;
    }
    if (t.open == 0.0) return;
    FlayWound below = found;
    _flayShadeSkin(inner, under);
    _flayShadeFlesh(p, inner, under, below);
    float overhangMM = 3.5 - 2.0 * t.slope.y / (length(t.slope) + 0.02);
    float lit = mix(1.0, 0.12 + 0.7 * flayEase(t.withinMM / overhangMM), x.natural * x.detail);
    s = flayCover(s, under.color * lit, mix(1.0, under.roughness, sqrt(lit)), t.open);
    x.wall = mix(x.wall, inner.wall, t.open);
    x.lean = mix(x.lean, inner.lean, t.open);
    x.ink = max(x.ink, inner.ink * t.open);
    found.sunk = below.sunk * t.open;
    found.layer = t.open >= 0.5 ? below.layer : -1;
}

_FlayPixel _flayNewPixel(FlayPoint p) {
    _FlayPixel x;
    vec3 none = vec3(0.0, 0.0, 0.0);
    x.onPage = false;
    x.texel = ivec2(0, 0);
    x.within = none.xy;
    x.depthMM = 0.0;
    x.rimMM = 0.0;
    x.blood = 0.0;
    x.depthSlope = none;
    x.rimSlope = none;
    x.bloodSlope = none;
    x.shedAt = 0.0;
    x.bruise = 0.0;
    x.gore = 0.0;
    x.widthMM = max(p.pixelMM, 0.02);
    x.detail = 1.0 / (1.0 + p.pixelMM * p.pixelMM / 9.0);
    x.natural = 1.0 - FLAY_DATA(_FLAY_DIALS).w;
    x.tatter = 0.0;
    x.splash = 0.0;
    x.streak = 0.0;
    x.blotch = 0.0;
    x.splashSlope = none;
    x.restMM = 1000.0 * p.at.rest + FLAY_DATA(_FLAY_ATLAS).w;
    x.restNormal = p.restNormal;
    x.wall = p.restNormal;
    x.lean = none;
    x.open = 0.0;
    x.crease = 0.3;
    x.height = 0.0;
    x.wettable = 0.0;
    x.ink = 0.0;
    return x;
}

void _flayCrossMuscle(inout _FlayFlesh f, _FlayPixel x, _FlayGrain lobes, float share) {
    if (FLAY_DATA((_FLAY_TILES + 2)).z + FLAY_DATA((_FLAY_TILES + 1)).z > 0.0) return;
    _FlayGrain grain = _flayReadUpright(1, x, x.widthMM, 1.5);
    float cleft = flayEase(3.5 * lobes.crease - 1.3 + x.tatter);
    float fascia = flayEase(8.0 * lobes.crease - 5.6 + 2.0 * x.tatter + 1.5 * grain.crease);
    fascia += 0.4 * flayEase(4.0 * grain.crease - 2.6 + 3.0 * x.blotch);
    grain.color = vec3(grain.color.x + 2.2 * (lobes.color.x - 0.5) - 0.08 * cleft, 0.02 + 0.42 * fascia, 0.0);
    grain.lean *= 0.5;
    grain.crease *= 0.6;
    grain.height = mix(grain.height, lobes.height, 0.6);
    _flayLay(f, grain, _flayTissueColor(2, grain, x), f.wettable, 0.8 * share, 2);
}

// Shows the tissues across a cut, from what its vertices carry. Returns the layer, or -1.
int _flayShadeFace(FlayPoint p, inout _FlayPixel x, inout FlaySurface s) {
    int code = int(-1.5 - p.at.uv.x);
    int row = code / 4;
    vec4 ends = FLAY_DATA(row);
    vec4 own = FLAY_DATA((row + 1));
    vec4 dials = FLAY_DATA(_FLAY_DIALS);
    vec3 toMM = 1000.0 * p.at.sink;
    vec3 side = vec3(1.0, 0.0, 0.0);
    vec3 upwards = vec3(0.0, 1.0, 0.0);
    x.restMM += toMM;
    x.open = 1.0;
    _flayReadNoise(x);
    x.depthMM = p.at.uv.y * (1.0 + 0.7 * x.blotch * x.natural);
    _FlayFlesh f = _flayReadFlesh(x.restMM, p.restNormal, side, upwards, x, ends, 1.0);
    vec3 lobesMM = x.restMM / own.w;
    vec3 coiledMM = (lobesMM + 13.0 * sin((lobesMM.yzx + lobesMM.zxy) / 17.0)) * vec3(0.42, 0.7, 1.0);
    lobesMM = mix(lobesMM, coiledMM, toMM.y < 0.0 ? 1.0 : 0.4);
    _FlayGrain lobes = _flayReadTile(1, lobesMM, p.restNormal, side, upwards, x.widthMM / own.w, 9.0);
    float pulled = own.z * flayEase(0.6 + 4.0 * x.blotch);
    if (f.layer == 2) _flayCrossMuscle(f, x, lobes, _flaySaturate((x.depthMM - ends.y) / 2.0) * (1.0 - pulled));
    vec3 withinMM = vec3(-toMM.x, -toMM.x - own.x, -toMM.y);
    _FlayFloor at;
    at.levels = withinMM / 2.0;
    at.organ = code - 4 * row;
    at.shadow = max(0.7 * flayEase(0.6 + toMM.z / 4.0), 0.15 + 0.85 * lobes.crease) * _flaySaturate(-toMM.y) * _flaySaturate(toMM.x);
    at.shares = clamp(0.5 + withinMM / (1.2 * x.widthMM), 0.0, 1.0);
    at.edges = abs(withinMM);
    at.clinging = 0.0;
    _flayAddFloor(f, at, x.restMM, p.restNormal, side, upwards, 1.0, x);

    float lost = dials.y * x.natural * (1.0 - (1.0 - 0.45 * f.crease) * (1.0 - 0.4 * f.overhang));
    s.color = _flayDecode(f.color * vec3(1.0 - 0.6 * lost, 1.0 - lost, _flaySaturate(1.0 - 1.1 * lost)));
    s.roughness = mix(1.0, mix(0.45, f.roughness, x.detail), x.natural);
    s.metallic = 0.0;
    s.flesh = 1.0;
    float bulging = _flaySaturate(x.depthMM - ends.y) * (1.0 - at.shares.x) * mix(0.35 + 0.5 * own.z, 1.2, at.shares.z);
    x.lean = (f.lean + lobes.lean * bulging) * (0.7 * dials.z * x.natural);
    x.crease = f.crease;
    x.height = f.height;
    x.wettable = max(f.wettable, 0.4);
    x.blood = 0.42 + 0.5 * x.streak * x.natural;
    x.shedAt = FLAY_DATA(_FLAY_FRAME).x - own.y;
    float lining = _flaySaturate(-0.3 - p.at.uv.y / x.widthMM);
    vec3 cloth = (FLAY_DATA(_FLAY_DRIED_BLOOD).xyz + 0.15) * (1.0 + (0.5 * x.tatter + 0.5 * x.streak) * x.natural);
    s = flayCover(s, _flayDecode(cloth), mix(1.0, 0.9, x.natural), lining);
    x.open = 1.0 - lining;
    x.lean *= 1.0 - lining;
    x.blood = mix(x.blood, 0.25 + 0.3 * x.blotch * x.natural, lining);
    _flayShadeBlood(x, s);
    s = flayCover(s, _flayDecode(FLAY_DATA(_FLAY_INK).xyz), 1.0, x.ink * (1.0 - lining));
    s.normal = normalize(p.normal + _flayToWorld(p, x.lean));
    return lining < 0.5 ? f.layer : -1;
}

FlayWound flayShade(FlayPoint p, inout FlaySurface s) {
    FlayWound found;
    found.sunk = 0.0;
    found.hole = 0.0;
    found.layer = -1;
    _FlayPixel x = _flayNewPixel(p);
    if (p.at.uv.x < -1.5) {
        found.layer = _flayShadeFace(p, x, s);
        return found;
    }
    _flayReadState(p, x);
    vec2 live = _flayLiveMasks(p);
    x.gore = max(x.gore, live.x);
    x.bruise = max(x.bruise, 0.55 * live.y);
    bool marked = x.onPage || x.gore > 0.0 || x.bruise > 0.0;
    if (!marked && !p.bareSkin) return found;
    if (p.bareSkin) _flayShadeSkin(x, s);
    if (marked) {
        _flayReadNoise(x);
        if (_flayKind(x) == 0) {
            _flayShadeFlesh(p, x, s, found);
        } else {
            _flayShadeGarment(p, x, s, found);
        }
        s = flayCover(s, _flayDecode(FLAY_DATA(_FLAY_INK).xyz), 1.0, x.ink);
    }
    vec3 bent = normalize(x.wall + x.lean) - p.restNormal;
    s.normal = normalize(mix(s.normal, p.normal, s.flesh) + _flayToWorld(p, bent));
    return found;
}
#endif
