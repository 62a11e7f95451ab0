// Column x evaluates sample x of the test, and each row another function. The
// samples follow the mask buffer's two slots, four vec4s each.
vec4 probe(vec2 pixel) {
    int first = 2 * (1 + 2 * 32) + 4 * int(pixel.x);
    vec4 world = FLAY_MASK_DATA(first), rest = FLAY_MASK_DATA((first + 1));
    vec4 texel = FLAY_MASK_DATA((first + 2)), material = FLAY_MASK_DATA((first + 3));

    FlayMaskStyle style;
    style.seed = 4054408941u;
    style.bloodColor = vec3(0.7, 0.02, 0.03);
    style.bruiseColor = vec3(0.3, 0.2, 0.4);
    FlaySurface own;
    own.color = vec3(0.5, 0.5, 0.5);
    own.roughness = 0.5;
    own.metallic = 1.0;
    own.normal = vec3(0.0, 0.0, 1.0);
    own.flesh = 0.0;

    // A wall that faces +Z, with u along +X and v downwards, seen askew.
    vec2 onWall = vec2(0.8 * pixel.x + 0.3 * pixel.y, 0.5 * pixel.x - 0.9 * pixel.y);
    vec3 normal = flayWoundNormal(own.normal, texel.rgb, vec3(onWall, 0.0), vec2(onWall.x, -onWall.y) / 4096.0);
    vec2 weights = flayMaskWeights(int(world.w), 32, world.xyz, rest.xyz);
    FlaySurface masked = flayApplyMasks(own, weights, rest.xyz, style);
    FlaySurface wounded = flayApplyWound(own, texel.rgb, material);

    if (pixel.y < 1.0) return vec4(weights, masked.flesh, wounded.metallic);
    if (pixel.y < 2.0) return vec4(masked.color, masked.roughness);
    if (pixel.y < 3.0) return vec4(wounded.color, wounded.roughness);
    return vec4(normal, flayWoundDepthMM(material, 2.0));
}
