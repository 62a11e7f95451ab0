// Flaybench wounds and sphere masks for HLSL Shader Model 4 and later.
// MIT licence. Made from flaybench.glsl by go generate.
//
// These functions declare no resources: you sample, they blend. In a fragment
// shader, fill a FlaySurface from the model's own material, call flayApplyMasks
// and then flayApplyWound, and light the result as usual.
//
// For sphere masks, first define FLAY_MASK_DATA(index) to fetch float4 number
// index of the mask buffer, from a uniform array, a buffer or a float texture.

struct FlaySurface {
    float3 color;  // linear
    float roughness;
    float metallic;
    float3 normal;  // unit length, in world space
    float flesh;  // start at 0; rises to 1 where flesh shows, to drive subsurface light
};

FlaySurface flayCover(FlaySurface surface, float3 color, float roughness, float opacity) {
    surface.color = lerp(surface.color, color, opacity);
    surface.roughness = lerp(surface.roughness, roughness, opacity);
    surface.metallic = lerp(surface.metallic, 0.0, opacity);
    surface.flesh = lerp(surface.flesh, 1.0, opacity);
    return surface;
}

// ---- Wound textures

// Lays the wounds over a surface. Sample both textures at the wound atlas's
// UV: albedo from an sRGB texture, so that it arrives linear, and material from
// a linear one.
FlaySurface flayApplyWound(FlaySurface surface, float3 albedo, float4 material) {
    return flayCover(surface, albedo, material.g, material.a);
}

// Returns the depth of the wound. spanMM is the thickness of all five layers
// together; on a character, of the thickest region.
float flayWoundDepthMM(float4 material, float spanMM) {
    return material.r * spanMM;
}

// Leans a surface's normal by a sample of the normal texture. position is in
// world space and uv is the atlas's; the mesh needs no tangents for that UV set.
// It takes derivatives, so call it outside any branch.
float3 flayWoundNormal(float3 normal, float3 normalSample, float3 position, float2 uv) {
    float3 positionX = ddx(position), positionY = ddy(position);
    float2 uvX = ddx(uv), uvY = ddy(uv);
    float turn = uvX.x * uvY.y - uvX.y * uvY.x;
    if (turn == 0.0) return normal;
    float3 right = normalize((positionX * uvY.y - positionY * uvX.y) / turn);
    float3 up = normalize((positionX * uvY.x - positionY * uvX.x) / turn);
    float3 tilt = normalSample * 2.0 - 1.0;
    float3 lean = right * tilt.x + up * tilt.y;
    return normalize(lean + normal * (tilt.z - dot(lean, normal)));
}

// ---- Sphere masks

// The preset's flay.seed, flay.blood_color and flay.bruise_color, as the file has them.
struct FlayMaskStyle {
    uint seed;
    float3 bloodColor;
    float3 bruiseColor;
};

float flayEase(float x) {
    return smoothstep(0.0, 1.0, x);
}

#ifdef FLAY_MASK_DATA
// Returns the weights of gore (x) and bruise (y), from 0 to 1, at a point given
// in world space and in the mesh's rest pose, both in metres. The slot says which
// of the two its preset tests. masksPerSlot is what the buffer was made with.
float2 flayMaskWeights(int slot, int masksPerSlot, float3 worldPosition, float3 restPosition) {
    int first = slot * (1 + 2 * masksPerSlot);
    float4 header = FLAY_MASK_DATA(first);
    float3 position = header.y > 0.5 ? restPosition : worldPosition;
    float2 weights = float2(0.0, 0.0);
    for (int i = 0; i < int(header.x); i++) {
        float4 sphere = FLAY_MASK_DATA((first + 1 + 2 * i));
        float4 edge = FLAY_MASK_DATA((first + 2 + 2 * i));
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

float flayNoiseSlice(uint seed, uint3 cell, float2 within) {
    uint key = (0xC2B2AE35u * seed) ^ (0x27D4EB2Fu * cell.z);
    uint left = (0x9E3779B9u * cell.x) ^ key, right = (0x9E3779B9u * (cell.x + 1u)) ^ key;
    uint top = 0x85EBCA6Bu * cell.y, bottom = 0x85EBCA6Bu * (cell.y + 1u);
    float upper = lerp(float(flayPermute(left ^ top)), float(flayPermute(right ^ top)), within.x);
    float lower = lerp(float(flayPermute(left ^ bottom)), float(flayPermute(right ^ bottom)), within.x);
    return lerp(upper, lower, within.y) / 4294967296.0;
}

// The runtime's own noise, so that a mask looks the same once it is baked.
float flayNoise(uint seed, float3 position) {
    uint3 cell = uint3(int3(floor(position)));
    float3 within = smoothstep(0.0, 1.0, position - floor(position));
    return lerp(flayNoiseSlice(seed, cell, within.xy), flayNoiseSlice(seed, cell + uint3(0u, 0u, 1u), within.xy), within.z);
}

float3 flayLinear(float3 srgb) {
    return lerp(srgb / 12.92, pow(abs(srgb + 0.055) / 1.055, float3(2.4, 2.4, 2.4)), step(0.04045, srgb));
}

// Lays blotchy gore and bruises over a surface, as the workbench draws them. To
// use materials of your own instead, blend to them by the weights, bruise first.
FlaySurface flayApplyMasks(FlaySurface surface, float2 weights, float3 restPosition, FlayMaskStyle style) {
    if (weights.x <= 0.0 && weights.y <= 0.0) return surface;
    uint seed = style.seed ^ 7u;
    float blotch = 0.65 * flayNoise(seed, restPosition * 70.0) + 0.35 * flayNoise(seed, restPosition * 230.0);

    float level = weights.y * (0.15 + 0.6 * blotch);
    float3 thinBlood = clamp(sqrt(style.bloodColor) * (0.84 + 0.21 * style.bloodColor), 0.0, 1.0);
    float3 rim = clamp(lerp(style.bruiseColor, thinBlood, 0.5) * 1.15, 0.0, 1.0);
    float3 bruise = lerp(rim, style.bruiseColor, flayEase(1.25 * level));

    float streak = flayNoise(seed, restPosition * float3(130.0, 20.0, 130.0));
    float thickness = clamp(1.05 * weights.x + 0.6 * blotch + 0.7 * streak - 0.95, 0.0, 1.0) * flayEase(6.0 * weights.x);
    float3 gore = lerp(thinBlood, 0.6 * style.bloodColor, thickness);
    float clarity = (1.0 - thickness) * (1.0 - thickness);
    float goreOpacity = 1.0 - clarity * clarity;

    float opacity = lerp(1.0 - (1.0 - 0.85 * level) * (1.0 - 0.85 * level), 1.0, goreOpacity);
    float goreShare = goreOpacity / max(opacity, 1e-12);
    float roughness = lerp(0.48, lerp(0.5, 0.2, thickness), goreShare);
    return flayCover(surface, flayLinear(lerp(bruise, gore, goreShare)), roughness, opacity);
}
