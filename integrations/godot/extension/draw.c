/* The draw list. draw gives what has changed. What is large and may be shared, the
 * scripts then ask for only if they lack it, before any other call on the actor. */
#include <string.h>

#include "extension.h"

static flay_update update;
static flay_images tiles;

void forget_changes(void) { tiles = (flay_images){0}; }

void release_update(void) {
    if (update) flay_release(update);
    update = 0;
}

/* Godot's front faces are clockwise. */
static variant of_indices(const uint32_t *indices, size_t count) {
    void *bytes;
    variant list = new_bytes(count * sizeof *indices, &bytes);
    uint32_t *turned = bytes;
    for (size_t i = 0; i < count; i++) turned[i] = indices[i - i % 3 + (3 - i % 3) % 3];
    return list;
}

static size_t level_bytes(const flay_image *image, size_t level) {
    size_t width = (size_t)image->width >> level, height = (size_t)image->height >> level;
    return 4 * (width ? width : 1) * (height ? height : 1);
}

/* An Image takes its mipmaps in one run. */
static variant of_image(const flay_image *image) {
    size_t size = 0;
    for (size_t level = 0; level < image->level_count; level++) size += level_bytes(image, level);
    void *bytes;
    variant found = of_type(TYPE(DICTIONARY));
    put(&found, "width", of_int(image->width));
    put(&found, "height", of_int(image->height));
    put(&found, "mipmaps", of_bool(image->level_count > 1));
    put(&found, "pixels", new_bytes(size, &bytes));
    for (size_t level = 0, at = 0; level < image->level_count; at += level_bytes(image, level++)) {
        memcpy((uint8_t *)bytes + at, image->levels[level], level_bytes(image, level));
    }
    return found;
}

static variant of_images(const flay_images *images) {
    variant list = new_array(images->count);
    for (size_t i = 0; i < images->count; i++) set_item(&list, i, of_image(&images->images[i]));
    return list;
}

static variant of_block(const flay_block *block) {
    variant found = of_type(TYPE(DICTIONARY));
    put(&found, "x", of_int(block->rect.x));
    put(&found, "y", of_int(block->rect.y));
    put(&found, "width", of_int(block->rect.width));
    put(&found, "height", of_int(block->rect.height));
    put(&found, "pixels", of_bytes(block->pixels, 4 * (size_t)block->rect.width * (size_t)block->rect.height));
    return found;
}

static variant of_writes(const flay_writes *writes) {
    variant found = of_type(TYPE(DICTIONARY)), blocks = new_array(writes->block_count);
    for (size_t i = 0; i < writes->block_count; i++) set_item(&blocks, i, of_block(&writes->blocks[i]));
    put(&found, "width", of_int(writes->width));
    put(&found, "height", of_int(writes->height));
    put(&found, "blocks", blocks);
    return found;
}

static variant of_trim(const flay_trim *trim) {
    variant found = of_type(TYPE(DICTIONARY));
    put(&found, "id", of_int(trim->mesh));
    put(&found, "indices", of_indices(trim->indices, trim->index_count));
    return found;
}

/* (actor, tier, no blood) */
static flay_status set_draw_options(const argument *in, variant *out) {
    (void)out;
    flay_draw_options options = {.size = sizeof options, .tier = in[1].number, .tile_array = true, .no_blood = in[2].flag};
    return flay_actor_set_draw_options(in[0].handle, &options);
}

/* (actors as int64s, limit) */
static flay_status ration(const argument *in, variant *out) {
    (void)out;
    return flay_ration(in[0].bytes, in[0].size / sizeof(flay_actor), in[1].number);
}

static flay_status draw(const argument *in, variant *out) {
    flay_changes changes = {.size = sizeof changes};
    forget_changes();
    if (!update) TRY(flay_update_create(&update));
    TRY(flay_actor_draw(in[0].handle, update, &changes));
    tiles = changes.tiles;

    variant trims = new_array(changes.trim_count), skin = new_array(changes.skin_count);
    for (size_t i = 0; i < changes.trim_count; i++) set_item(&trims, i, of_trim(&changes.trims[i]));
    for (size_t i = 0; i < changes.skin_count; i++) set_item(&skin, i, of_transform(&changes.skin[i]));
    *out = of_type(TYPE(DICTIONARY));
    put(out, "removed", of_bytes(changes.removed, changes.removed_count * sizeof *changes.removed));
    put(out, "mesh_count", of_int((int64_t)changes.mesh_count));
    put(out, "trims", trims);
    put(out, "skin", skin);
    put(out, "morph_weights", of_bytes(changes.morph_weights, changes.morph_count * sizeof(float)));
    put(out, "data", of_bytes(changes.data, changes.changed_rows.count > 0 ? changes.row_count * 4 * sizeof(float) : 0));
    put(out, "tiles", of_int(changes.tiles.id));
    put(out, "table", of_writes(&changes.table));
    put(out, "pool", of_writes(&changes.pool));
    return FLAY_OK;
}

static flay_status tile_images(const argument *in, variant *out) {
    (void)in;
    *out = of_images(&tiles);
    return FLAY_OK;
}

/* This and the next two take the index of a mesh among the changes. */
static flay_status mesh_header(const argument *in, variant *out) {
    flay_draw_mesh mesh = {.size = sizeof mesh};
    TRY(flay_update_mesh(update, (size_t)in[0].number, &mesh));
    *out = of_type(TYPE(DICTIONARY));
    put(out, "id", of_int(mesh.id));
    put(out, "part", of_int(mesh.part));
    put(out, "piece", of_int(mesh.piece));
    put(out, "film", of_bool(mesh.kind == FLAY_MESH_FILM));
    put(out, "shared", of_int(mesh.shared));
    put(out, "textures", of_int(mesh.textures.id));
    return FLAY_OK;
}

static flay_status mesh_images(const argument *in, variant *out) {
    flay_draw_mesh mesh = {.size = sizeof mesh};
    TRY(flay_update_mesh(update, (size_t)in[0].number, &mesh));
    *out = of_images(&mesh.textures);
    return FLAY_OK;
}

/* Godot's blend shapes hold values, not offsets. */
static variant of_morphed(const flay_draw_mesh *mesh, const char *name, const flay_vec3 *offsets) {
    void *bytes;
    variant list = new_bytes(mesh->vertex_count * sizeof *offsets, &bytes);
    for (const flay_attribute *a = mesh->attributes; a < mesh->attributes + mesh->attribute_count; a++) {
        if (strcmp(a->name, name) != 0) continue;
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            const float *value = a->values + 3 * i;
            flay_vec3 offset = offsets ? offsets[i] : (flay_vec3){0};
            ((flay_vec3 *)bytes)[i] = (flay_vec3){value[0] + offset.x, value[1] + offset.y, value[2] + offset.z};
        }
    }
    return list;
}

static variant of_morphs(const flay_draw_mesh *mesh) {
    variant morphs = new_array(mesh->morph_count);
    for (size_t i = 0; i < mesh->morph_count; i++) {
        variant morph = of_type(TYPE(DICTIONARY));
        put(&morph, "POSITION", of_morphed(mesh, "POSITION", mesh->morphs[i].positions));
        put(&morph, "NORMAL", of_morphed(mesh, "NORMAL", mesh->morphs[i].normals));
        set_item(&morphs, i, morph);
    }
    return morphs;
}

static variant of_joints(const uint16_t *joints, size_t count) {
    void *bytes;
    variant list = new_bytes(count * sizeof(int32_t), &bytes);
    for (size_t i = 0; i < count; i++) ((int32_t *)bytes)[i] = joints[i];
    return list;
}

/* Gives the bytes of each attribute by its name, and indices and morphs. */
static flay_status mesh_arrays(const argument *in, variant *out) {
    flay_draw_mesh mesh = {.size = sizeof mesh};
    TRY(flay_update_mesh(update, (size_t)in[0].number, &mesh));
    *out = of_type(TYPE(DICTIONARY));
    for (const flay_attribute *a = mesh.attributes; a < mesh.attributes + mesh.attribute_count; a++) {
        put(out, a->name, of_bytes(a->values, mesh.vertex_count * (size_t)a->components * sizeof(float)));
    }
    if (mesh.joints) put(out, "JOINTS_0", of_joints(mesh.joints, 4 * mesh.vertex_count));
    put(out, "indices", of_indices(mesh.indices, mesh.index_count));
    put(out, "morphs", of_morphs(&mesh));
    return FLAY_OK;
}

const method draw_methods[] = {
    {"set_draw_options", "iib", 'b', set_draw_options},
    {"ration", "yi", 'b', ration},
    {"draw", "i", 'd', draw},
    {"tile_images", "", 'a', tile_images},
    {"mesh_header", "i", 'd', mesh_header},
    {"mesh_images", "i", 'a', mesh_images},
    {"mesh_arrays", "i", 'd', mesh_arrays},
    {0},
};
