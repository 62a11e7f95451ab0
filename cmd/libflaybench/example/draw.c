/* Wounds the walking mannequin and draws it with OpenGL ES 3 from whole textures, without
 * the draw list. It needs no window, and writes the last frame as a PPM picture.
 *
 *     cc draw.c -I../include -L../lib -lflaybench -Wl,-rpath,"$PWD/../lib" -lEGL -lGLESv2 -o draw
 *     ./draw ../shaders/flaybench.glsl [PRESET] > wounds.ppm
 */
#include "picture.h"

enum { MASKS = 32, MASK_VEC4S = 1 + 2 * MASKS, GUTS_WIDTH = 128, TUBE_SIDES = 12 };
enum { POSITION, NORMAL, UV, REST_POSITION }; /* vertex attributes */

static const char vertex_shader[] =
    "#version 300 es\n"
    "layout(location = 0) in vec3 inPosition; layout(location = 1) in vec3 inNormal;\n"
    "layout(location = 2) in vec2 inUV; layout(location = 3) in vec3 inRest;\n"
    "out vec3 position, normal, rest; out vec2 uv;\n"
    "void main() {\n"
    "    position = inPosition; normal = inNormal; uv = inUV; rest = inRest;\n"
    "    gl_Position = vec4((position - vec3(0, 1.2, 0)) * vec3(2.2, 2.2, -0.3), 1);\n"
    "}\n";

static const char fragment_head[] =
    "#version 300 es\nprecision highp float; precision highp int;\n"
    "uniform vec4 maskData[65];\n#define FLAY_MASK_DATA(index) maskData[index]\n";

static const char fragment_main[] =
    "uniform sampler2D albedo, material, normals; uniform FlayMaskStyle style; uniform bool hasNormals, isBody;\n"
    "uniform vec3 skinColor; /* stands in for the model's own material */\n"
    "in vec3 position, normal, rest; in vec2 uv; out vec4 color;\n"
    "void main() {\n"
    "    FlaySurface s = FlaySurface(flayLinear(skinColor), 0.55, 0.0, normalize(normal), 0.0);\n"
    "    if (isBody) s = flayApplyMasks(s, flayMaskWeights(0, 32, position, rest), rest, style);\n"
    "    s = flayApplyWound(s, texture(albedo, uv).rgb, texture(material, uv));\n"
    "    if (hasNormals) s.normal = flayWoundNormal(s.normal, texture(normals, uv).rgb, position, uv);\n"
    LIGHT_SURFACE "}\n";

static uint8_t *pixels; /* room for the largest texture */

/* Each texture has the unit of its own number. */
static void create_texture(int32_t texture, int width, int height) {
    GLuint name;
    glGenTextures(1, &name);
    glActiveTexture(GL_TEXTURE0 + texture);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    GLint format = texture == FLAY_ALBEDO ? GL_SRGB8_ALPHA8 : GL_RGBA8;
    glTexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

static void upload_changes(flay_actor actor, int32_t textures, size_t capacity) {
    flay_rect rects[32];
    size_t count, bytes;
    check(flay_actor_take_dirty(actor, rects, 32, &count));
    for (int32_t texture = 0; texture < textures; texture++) {
        glActiveTexture(GL_TEXTURE0 + texture);
        for (flay_rect *r = rects; r < rects + count; r++) {
            check(flay_actor_texture(actor, texture, r, pixels, capacity, &bytes));
            glTexSubImage2D(GL_TEXTURE_2D, 0, r->x, r->y, r->width, r->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
        }
    }
}

static void upload_color(const char *name, flay_preset preset, const char *key) {
    double color[3];
    size_t count;
    check(flay_preset_get(preset, key, color, 3, &count));
    glUniform3f(uniform(name), color[0], color[1], color[2]);
}

static void upload_masks(flay_masks masks, flay_preset preset) {
    float floats[4 * MASK_VEC4S];
    double seed;
    size_t count;
    check(flay_masks_read(masks, floats, 4 * MASK_VEC4S, &count));
    check(flay_preset_get(preset, "flay.seed", &seed, 1, &count));
    glUniform4fv(uniform("maskData"), MASK_VEC4S, floats);
    glUniform1ui(uniform("style.seed"), (GLuint)seed);
    upload_color("style.bloodColor", preset, "flay.blood_color");
    upload_color("style.bruiseColor", preset, "flay.bruise_color");
}

static void attribute(GLuint location, GLint floats, GLsizei stride, const void *first) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, stride, first);
}

/* The atlas has a UV for each corner of each triangle, so the vertices are unshared. */
static void draw_body(flay_actor actor, flay_model model, flay_preset preset) {
    flay_model_info info;
    check(flay_model_describe(model, &info));
    size_t vertices = info.vertex_count, corners = info.index_count, count;
    flay_vec3 *shared = malloc(3 * vertices * sizeof *shared), *unshared = malloc(3 * corners * sizeof *unshared);
    uint32_t *indices = malloc(corners * sizeof *indices);
    flay_uv *uvs = malloc(corners * sizeof *uvs);
    check(flay_actor_vertices(actor, shared, shared + vertices, vertices, &count));
    check(flay_model_rest_positions(model, shared + 2 * vertices, vertices, &count));
    check(flay_model_indices(model, indices, corners, &count));
    check(flay_model_atlas_uvs(model, preset, uvs, corners, &count));
    for (size_t i = 0; i < 3 * corners; i++) unshared[i] = shared[i / corners * vertices + indices[i % corners]];
    attribute(POSITION, 3, 0, unshared);
    attribute(NORMAL, 3, 0, unshared + corners);
    attribute(REST_POSITION, 3, 0, unshared + 2 * corners);
    attribute(UV, 2, 0, uvs);
    glUniform1i(uniform("isBody"), 1);
    glDrawArrays(GL_TRIANGLES, 0, corners);
    glDisableVertexAttribArray(REST_POSITION);
    free(shared), free(unshared), free(indices), free(uvs);
}

static void draw_guts(flay_actor actor, flay_preset preset, int32_t part, size_t capacity) {
    size_t vertex_count, index_count, bytes;
    for (int32_t texture = FLAY_ALBEDO; texture <= FLAY_NORMAL; texture++) {
        check(flay_preset_guts_texture(preset, part, texture, GUTS_WIDTH, pixels, capacity, &bytes));
        create_texture(texture, GUTS_WIDTH, 2 * GUTS_WIDTH);
    }
    check(flay_actor_guts(actor, part, TUBE_SIDES, NULL, 0, &vertex_count, NULL, 0, &index_count));
    if (index_count == 0) return;
    flay_vertex *vertices = malloc(vertex_count * sizeof *vertices);
    uint32_t *indices = malloc(index_count * sizeof *indices);
    check(flay_actor_guts(actor, part, TUBE_SIDES, vertices, vertex_count, &vertex_count, indices, index_count, &index_count));
    attribute(POSITION, 3, sizeof *vertices, &vertices->position);
    attribute(NORMAL, 3, sizeof *vertices, &vertices->normal);
    attribute(UV, 2, sizeof *vertices, &vertices->uv);
    glUniform1i(uniform("isBody"), 0);
    glUniform1i(uniform("hasNormals"), 1);
    glDrawElements(GL_TRIANGLES, index_count, GL_UNSIGNED_INT, indices);
    free(vertices), free(indices);
}

int main(int argc, char **argv) {
    require(argc > 1, "usage: draw flaybench.glsl [PRESET] > wounds.ppm");
    start_gl(vertex_shader, fragment_head, argv[1], fragment_main);
    glUniform1i(uniform("material"), FLAY_MATERIAL);
    glUniform1i(uniform("normals"), FLAY_NORMAL);
    flay_preset preset;
    flay_model model;
    flay_actor actor;
    flay_masks masks;
    flay_canvas_info canvas;
    int32_t slot;
    check(flay_preset_load(argc > 2 ? argv[2] : "human", &preset));
    check(flay_model_load("mannequin", 1, &model));
    check(flay_character_create(preset, model, NULL, 0, &actor));
    check(flay_masks_create(1, MASKS, &masks));
    check(flay_masks_add(masks, actor, &slot));
    check(flay_actor_canvas(actor, &canvas));

    size_t edge = canvas.size > PICTURE ? canvas.size : PICTURE, capacity = 4 * edge * edge, bytes;
    int32_t textures = canvas.has_normal ? 3 : 2;
    pixels = malloc(capacity);
    glUniform1i(uniform("hasNormals"), canvas.has_normal);
    for (int32_t texture = 0; texture < textures; texture++) {
        check(flay_actor_texture(actor, texture, NULL, pixels, capacity, &bytes));
        create_texture(texture, canvas.size, canvas.size);
    }

    for (int tick = 0; tick < 72; tick++) {
        if (tick == 0) shoot(actor, "shotgun", -0.08f, 1.36f);
        if (tick == 5) shoot(actor, "club", 0.1f, 1.38f);
        if (tick == 10) shoot(actor, "axe", 0, 1.1f);
        if (tick == 11) check(flay_actor_spill(actor, &(flay_spill){.at_wound = true, .count = 2, .seed = 1}));
        check(flay_actor_animate(actor, "walk", (tick + 1) / 60.0f, NULL));
        check(flay_step(&actor, 1));
        upload_changes(actor, textures, capacity);
    }
    upload_masks(masks, preset);
    upload_color("skinColor", preset, "flay.skin_color");
    draw_body(actor, model, preset);
    draw_guts(actor, preset, FLAY_TUBES, capacity);
    draw_guts(actor, preset, FLAY_SHEETS, capacity);

    write_picture();
    return EXIT_SUCCESS;
}
