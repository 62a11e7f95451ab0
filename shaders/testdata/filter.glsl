// The probe has one float texture, so it filters tiles by hand. An image's entry
// holds where its first level begins, and its size.
vec4 bilinear(int first, int size, vec2 uv) {
    vec2 at = uv * float(size) - 0.5;
    ivec2 low = ivec2(floor(at)) & (size - 1);
    ivec2 high = (low + 1) & (size - 1);
    vec2 share = at - floor(at);
    vec4 above = mix(FETCH(first + low.y * size + low.x), FETCH(first + low.y * size + high.x), share.x);
    vec4 below = mix(FETCH(first + high.y * size + low.x), FETCH(first + high.y * size + high.x), share.x);
    return mix(above, below, share.y);
}

vec4 trilinear(int image, vec2 uv, float width) {
    vec4 entry = FETCH(IMAGES + image);
    int size = int(entry.y);
    float level = clamp(log2(width * entry.y), 0.0, log2(entry.y));
    int fine = size >> int(level);
    int first = int(entry.x) + (size * size - fine * fine) * 4 / 3;
    if (fine == 1) return bilinear(first, 1, uv);
    return mix(bilinear(first, fine, uv), bilinear(first + fine * fine, fine / 2, uv), level - floor(level));
}

#define FLAY_DATA(row) FETCH(DATA + row)
#define FLAY_TABLE(texel) FETCH(TABLE + texel.y * TABLE_WIDTH + texel.x)
#define FLAY_POOL(texel) FETCH(POOL + texel.y * POOL_WIDTH + texel.x)
#define FLAY_TILE(image, uv, width) trilinear(image, uv, width)
