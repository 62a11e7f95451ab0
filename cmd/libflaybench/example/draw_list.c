/* A whole renderer for the draw list, in OpenGL ES 3. It wounds the walking mannequin at 90 frames
 * a second, and writes the last frame as a PPM picture.
 *
 *     cc draw_list.c -I../include -L../lib -lflaybench -Wl,-rpath,"$PWD/../lib" -lEGL -lGLESv2 -o draw_list
 *     ./draw_list ../shaders/flaybench.glsl [PRESET] > wounds.ppm
 */
#include "picture.h"

/* Texture units. The first three are FLAY_ALBEDO, FLAY_MATERIAL and FLAY_NORMAL. */
enum { SKIN = 3, DATA, TABLE, POOL, TILES, UNITS };
static const char *const samplers[UNITS] = {"albedo", "material", "normals", "skin", "data", "table", "pool", "tiles"};
enum { MOST_MESHES = 256, MOST_BUFFERS = 32, MOST_IMAGES = 64 };

static const char vertex_shader[] =
    "#version 300 es\n"
    "in vec3 POSITION, NORMAL, _FLAY_REST, _FLAY_REST_NORMAL, _FLAY_SINK; in vec2 _FLAY_UV, TEXCOORD_0;\n"
    "in vec4 JOINTS_0, WEIGHTS_0; uniform bool skinned; uniform highp sampler2D skin;\n"
    "out vec3 world, normal, rest, restNormal, sink; out vec2 atlasUV, uv;\n"
    "void main() {\n"
    "    mat4x3 m = mat4x3(skinned ? 0.0 : 1.0);\n"
    "    for (int i = 0; skinned && i < 16; i++)\n"
    "        m[i % 4] += WEIGHTS_0[i / 4] * texelFetch(skin, ivec2(i % 4, JOINTS_0[i / 4]), 0).xyz;\n"
    "    world = m * vec4(POSITION, 1); normal = m * vec4(NORMAL, 0);\n"
    "    rest = _FLAY_REST; restNormal = _FLAY_REST_NORMAL; sink = _FLAY_SINK; atlasUV = _FLAY_UV; uv = TEXCOORD_0;\n"
    "    gl_Position = vec4((world - vec3(0, 1.2, 0)) * vec3(2.2, 2.2, -0.3), 1);\n"
    "}\n";

static const char fragment_head[] =
    "#version 300 es\nprecision highp float; precision highp int;\n"
    "uniform highp sampler2D data, table, pool; uniform highp sampler2DArray tiles;\n"
    "#define FLAY_DATA(row) texelFetch(data, ivec2(0, row), 0)\n"
    "#define FLAY_TABLE(texel) texelFetch(table, texel, 0)\n"
    "#define FLAY_POOL(texel) texelFetch(pool, texel, 0)\n"
    "#define FLAY_TILE(image, uv, step) textureLod(tiles, vec3(uv, image), log2((step) * float(textureSize(tiles, 0).x)))\n";

static const char fragment_main[] =
    "uniform sampler2D albedo, material, normals; uniform bool textured, film, bareSkin;\n"
    "in vec3 world, normal, rest, restNormal, sink; in vec2 atlasUV, uv; out vec4 color;\n"
    "void main() {\n"
    "    vec3 n = normalize(gl_FrontFacing ? normal : -normal);\n"
    "    FlaySurface s = FlaySurface(vec3(0.5, 0.33, 0.26), 0.55, 0.0, n, 0.0); // stands in for the part's own material\n"
    "    FlayPoint p = flayPoint(FlayPlace(atlasUV, world, rest, sink), n, restNormal, bareSkin);\n"
    "    if (textured) {\n"
    "        s.color = texture(albedo, uv).rgb; s.roughness = texture(material, uv).g;\n"
    "        s.normal = flayWoundNormal(n, texture(normals, uv).rgb, world, uv);\n"
    "    } else if (flayShade(p, s).hole > 0.5) discard;\n"
    LIGHT_SURFACE
    "    color.a = film ? 0.75 : 1.0;\n"
    "}\n";

typedef struct {
    int32_t id, kind;
    bool skinned, bare_skin;
    GLuint vertices, buffers[MOST_BUFFERS]; /* the first buffer has the indices */
    const GLuint *textures;
    GLsizei index_count;
} held_mesh;

static held_mesh meshes[MOST_MESHES];
static size_t mesh_count;

static held_mesh *find_mesh(int32_t id) {
    for (held_mesh *m = meshes; m < meshes + mesh_count; m++)
        if (m->id == id) return m;
    return NULL;
}

static void remove_mesh(int32_t id) {
    held_mesh *m = find_mesh(id);
    if (!m) return;
    glDeleteVertexArrays(1, &m->vertices);
    glDeleteBuffers(MOST_BUFFERS, m->buffers);
    *m = meshes[--mesh_count];
}

static void set_indices(held_mesh *m, const uint32_t *indices, size_t count) {
    glBindVertexArray(m->vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, m->buffers[0]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, count * sizeof *indices, indices, GL_STATIC_DRAW);
    m->index_count = count;
}

static void set_attribute(GLuint buffer, const char *name, GLint components, GLenum type, const void *values, size_t bytes) {
    GLint location = glGetAttribLocation(program, name);
    if (location < 0) return; /* the shader has no use for it */
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, bytes, values, GL_STATIC_DRAW);
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, components, type, GL_FALSE, 0, NULL);
}

static GLuint new_texture(int unit, GLenum target, GLint filter) {
    GLuint name;
    glGenTextures(1, &name);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, name);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filter == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
    return name;
}

/* Uploads the images of an id only once. */
static const GLuint *textures_of(const flay_images *set) {
    static struct { uint32_t id; GLuint names[3]; } known[MOST_IMAGES];
    size_t at = 0;
    while (known[at].id && known[at].id != set->id) require(++at < MOST_IMAGES, "too many textures");
    for (int i = FLAY_ALBEDO; !known[at].id && i <= FLAY_NORMAL; i++) {
        const flay_image *image = &set->images[i];
        known[at].names[i] = new_texture(i, GL_TEXTURE_2D, GL_LINEAR_MIPMAP_LINEAR);
        GLint format = i == FLAY_ALBEDO ? GL_SRGB8_ALPHA8 : GL_RGBA8;
        glTexImage2D(GL_TEXTURE_2D, 0, format, image->width, image->height, 0, GL_RGBA, GL_UNSIGNED_BYTE, image->levels[0]);
        glGenerateMipmap(GL_TEXTURE_2D);
    }
    known[at].id = set->id;
    return known[at].names;
}

static void add_mesh(const flay_draw_mesh *mesh, flay_model model) {
    remove_mesh(mesh->id); /* if it has only moved, a game would refill its buffers instead */
    require(mesh_count < MOST_MESHES && mesh->attribute_count + 2 <= MOST_BUFFERS, "too many meshes or attributes");
    held_mesh *m = &meshes[mesh_count++];
    *m = (held_mesh){.id = mesh->id, .kind = mesh->kind, .skinned = mesh->joints != NULL};
    glGenVertexArrays(1, &m->vertices);
    glGenBuffers(mesh->attribute_count + 2, m->buffers);
    set_indices(m, mesh->indices, mesh->index_count);
    if (m->skinned) set_attribute(m->buffers[1], "JOINTS_0", 4, GL_UNSIGNED_SHORT, mesh->joints, 8 * mesh->vertex_count);
    for (size_t i = 0; i < mesh->attribute_count; i++) {
        const flay_attribute *a = &mesh->attributes[i];
        set_attribute(m->buffers[2 + i], a->name, a->components, GL_FLOAT, a->values, 4 * a->components * mesh->vertex_count);
    }
    if (mesh->textures.id) {
        m->textures = textures_of(&mesh->textures);
        return;
    }
    flay_part_source source = {.size = sizeof source};
    check(flay_model_part_source(model, mesh->part, &source));
    m->bare_skin = source.bare_skin;
}

static void set_tiles(const flay_images *tiles) {
    glActiveTexture(GL_TEXTURE0 + TILES);
    for (size_t level = 0; level < tiles->images[0].level_count; level++) {
        GLsizei size = tiles->images[0].width >> level;
        glTexImage3D(GL_TEXTURE_2D_ARRAY, level, GL_RGBA8, size, size, tiles->count, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
        for (size_t i = 0; i < tiles->count; i++)
            glTexSubImage3D(GL_TEXTURE_2D_ARRAY, level, 0, 0, i, size, size, 1, GL_RGBA, GL_UNSIGNED_BYTE, tiles->images[i].levels[level]);
    }
}

static void write_texture(int unit, const flay_writes *writes) {
    static flay_writes sizes[UNITS];
    glActiveTexture(GL_TEXTURE0 + unit);
    if (writes->width != sizes[unit].width || writes->height != sizes[unit].height)
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, writes->width, writes->height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    sizes[unit] = *writes;
    for (size_t i = 0; i < writes->block_count; i++) {
        flay_rect r = writes->blocks[i].rect;
        glTexSubImage2D(GL_TEXTURE_2D, 0, r.x, r.y, r.width, r.height, GL_RGBA, GL_UNSIGNED_BYTE, writes->blocks[i].pixels);
    }
}

static void apply_changes(flay_actor actor, flay_model model, flay_update update) {
    flay_changes c = {.size = sizeof c};
    check(flay_actor_draw(actor, update, &c));
    for (size_t i = 0; i < c.removed_count; i++) remove_mesh(c.removed[i]);
    for (size_t i = 0; i < c.mesh_count; i++) {
        flay_draw_mesh mesh = {.size = sizeof mesh};
        check(flay_update_mesh(update, i, &mesh));
        add_mesh(&mesh, model);
    }
    for (size_t i = 0; i < c.trim_count; i++) set_indices(find_mesh(c.trims[i].mesh), c.trims[i].indices, c.trims[i].index_count);
    glActiveTexture(GL_TEXTURE0 + SKIN);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB32F, 4, c.skin_count, 0, GL_RGB, GL_FLOAT, c.skin);
    glActiveTexture(GL_TEXTURE0 + DATA);
    if (c.changed_rows.count > 0) glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, 1, c.row_count, 0, GL_RGBA, GL_FLOAT, c.data);
    if (c.tiles.id) set_tiles(&c.tiles);
    write_texture(TABLE, &c.table);
    write_texture(POOL, &c.pool);
}

static void draw_meshes(bool films) {
    for (held_mesh *m = meshes; m < meshes + mesh_count; m++) {
        if ((m->kind == FLAY_MESH_FILM) != films) continue;
        for (int i = FLAY_ALBEDO; m->textures && i <= FLAY_NORMAL; i++) {
            glActiveTexture(GL_TEXTURE0 + i);
            glBindTexture(GL_TEXTURE_2D, m->textures[i]);
        }
        glUniform1i(uniform("skinned"), m->skinned);
        glUniform1i(uniform("textured"), m->textures != NULL);
        glUniform1i(uniform("film"), films);
        glUniform1i(uniform("bareSkin"), m->bare_skin);
        glBindVertexArray(m->vertices);
        glDrawElements(GL_TRIANGLES, m->index_count, GL_UNSIGNED_INT, NULL);
    }
}

int main(int argc, char **argv) {
    require(argc > 1, "usage: draw_list flaybench.glsl [PRESET] > wounds.ppm");
    start_gl(vertex_shader, fragment_head, argv[1], fragment_main);
    for (int unit = 0; unit < UNITS; unit++) glUniform1i(uniform(samplers[unit]), unit);
    for (int unit = SKIN; unit < TILES; unit++) new_texture(unit, GL_TEXTURE_2D, GL_NEAREST);
    new_texture(TILES, GL_TEXTURE_2D_ARRAY, GL_LINEAR_MIPMAP_LINEAR);

    flay_preset preset;
    flay_model model;
    flay_actor actor;
    flay_update update;
    flay_draw_options options = {.size = sizeof options, .tier = FLAY_TIER_CARVED, .tile_array = true};
    check(flay_preset_load(argc > 2 ? argv[2] : "realistic", &preset));
    check(flay_model_load("mannequin", 1, &model));
    check(flay_character_create(preset, model, NULL, 0, &actor));
    check(flay_actor_set_draw_options(actor, &options));
    check(flay_update_create(&update));

    const double seconds = 1.0 / 90;
    for (int frame = 0; frame < 108; frame++) {
        check(flay_actor_animate(actor, "walk", (frame + 1) * seconds, NULL)); /* or flay_actor_pose_bones */
        if (frame == 0) shoot(actor, "shotgun", -0.08f, 1.36f);
        if (frame == 8) shoot(actor, "club", 0.1f, 1.38f);
        if (frame == 15) shoot(actor, "axe", 0, 1.1f);
        if (frame == 16) check(flay_actor_spill(actor, &(flay_spill){.at_wound = true, .count = 2, .seed = 1}));
        check(flay_advance(&actor, 1, seconds));
        apply_changes(actor, model, update);
    }
    draw_meshes(false);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    draw_meshes(true);
    write_picture();
    return EXIT_SUCCESS;
}
