// Each column shades one point. Its rows are the colour and roughness, the
// normal and flesh, and what was found.
vec4 probe(vec2 pixel) {
    int first = POINTS + 15 * int(pixel.x);
    FlayPoint p;
    p.at.uv = FETCH(first).xy;
    p.at.world = FETCH(first + 1).xyz;
    p.at.rest = FETCH(first + 2).xyz;
    p.at.sink = FETCH(first + 3).xyz;
    p.stepX.uv = FETCH(first + 4).xy;
    p.stepX.world = FETCH(first + 5).xyz;
    p.stepX.rest = FETCH(first + 6).xyz;
    p.stepX.sink = FETCH(first + 7).xyz;
    p.stepY.uv = FETCH(first + 8).xy;
    p.stepY.world = FETCH(first + 9).xyz;
    p.stepY.rest = FETCH(first + 10).xyz;
    p.stepY.sink = FETCH(first + 11).xyz;
    p.normal = FETCH(first + 12).xyz;
    p.restNormal = FETCH(first + 13).xyz;
    p.pixelMM = FETCH(first + 14).x;
    p.bareSkin = FETCH(first + 14).y > 0.0;

    FlaySurface s;
    s.color = vec3(0.2, 0.3, 0.4);
    s.roughness = 0.7;
    s.metallic = 0.5;
    s.normal = p.normal;
    s.flesh = 0.0;
    FlayWound found = flayShade(p, s);
    if (pixel.y < 1.0) return vec4(s.color, s.roughness);
    if (pixel.y < 2.0) return vec4(s.normal, s.flesh);
    return vec4(found.sunk, found.hole, float(found.layer), s.metallic);
}
