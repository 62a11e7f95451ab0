/* What actors share: presets, models, skeletons and scripts. */
#include <stdlib.h>

#include "extension.h"

static flay_status give_handle(flay_status status, const flay_handle *handle, variant *out) {
    *out = of_int((int64_t)*handle);
    return status;
}

static flay_status release(const argument *in, variant *out) {
    (void)out;
    forget_changes();
    return flay_release(in[0].handle);
}

static flay_status preset_load(const argument *in, variant *out) {
    flay_preset preset = 0;
    return give_handle(flay_preset_load(in[0].text, &preset), &preset, out);
}

typedef struct { const variant *callable; variant latest; } reader;

static bool read_file(void *user, const char *path, const void **data, size_t *size) {
    reader *r = user;
    variant name = of_text(path);
    destroy(r->latest);
    r->latest = invoke(r->callable, "call", &name);
    destroy(name);
    if (type_of(&r->latest) != TYPE(PACKED_BYTE_ARRAY)) return false;
    *data = as_bytes(&r->latest, size);
    return true;
}

/* (path, json, read), where read(path) gives a file's bytes or null. */
static flay_status preset_parse(const argument *in, variant *out) {
    flay_preset preset = 0;
    reader r = {.callable = in[2].value};
    flay_status status = flay_preset_parse_with(in[0].text, in[1].bytes, in[1].size, read_file, &r, &preset);
    destroy(r.latest);
    return give_handle(status, &preset, out);
}

static flay_status preset_number(const argument *in, variant *out) {
    double value;
    size_t count;
    TRY(flay_preset_get(in[0].handle, in[1].text, &value, 1, &count));
    *out = of_float(value);
    return FLAY_OK;
}

static flay_status watch(const argument *in, variant *out) {
    flay_watcher watcher = 0;
    return give_handle(flay_watch(in[0].text, &watcher), &watcher, out);
}

static flay_status watcher_poll(const argument *in, variant *out) {
    flay_preset preset = 0;
    return give_handle(flay_watcher_poll(in[0].handle, &preset), &preset, out);
}

/* (name, bytes, scale) */
static flay_status model_parse(const argument *in, variant *out) {
    flay_model model = 0;
    return give_handle(flay_model_parse(in[0].text, in[1].bytes, in[1].size, (float)in[2].real, &model), &model, out);
}

static flay_status model_prepare(const argument *in, variant *out) {
    (void)out;
    return flay_model_prepare(in[0].handle, in[1].handle);
}

static flay_status model_joint_names(const argument *in, variant *out) {
    size_t count;
    TRY(flay_model_joints(in[0].handle, NULL, 0, &count));
    flay_joint_info *joints = allocate(count, sizeof *joints);
    joints->size = sizeof *joints;
    flay_status status = flay_model_joints(in[0].handle, joints, count, &count);
    *out = new_array(count);
    for (size_t i = 0; i < count; i++) set_item(out, i, of_text(joints[i].name));
    free(joints);
    return status;
}

static flay_status describe_part(flay_model model, int32_t index, const flay_part *part, variant *out) {
    flay_part_source source = {.size = sizeof source};
    TRY(flay_model_part_source(model, index, &source));
    put(out, "kind", of_int(part->kind));
    put(out, "triangles", of_int(part->triangle_count));
    put(out, "joint", of_int(source.joint));
    put(out, "primitive", of_int(source.primitive));
    put(out, "material", of_text(source.material_name));
    put(out, "bare_skin", of_bool(source.bare_skin));
    put(out, "first_morph", of_int(source.first_morph));
    put(out, "morph_count", of_int(source.morph_count));
    return FLAY_OK;
}

static flay_status model_parts(const argument *in, variant *out) {
    size_t count;
    TRY(flay_model_parts(in[0].handle, NULL, 0, &count));
    flay_part *parts = allocate(count, sizeof *parts);
    parts->size = sizeof *parts;
    flay_status status = flay_model_parts(in[0].handle, parts, count, &count);
    *out = new_array(count);
    for (size_t i = 0; i < count && status == FLAY_OK; i++) {
        variant part = of_type(TYPE(DICTIONARY));
        status = describe_part(in[0].handle, (int32_t)i, &parts[i], &part);
        set_item(out, i, part);
    }
    free(parts);
    return status;
}

/* (model, pattern), giving int32s. */
static flay_status model_find_parts(const argument *in, variant *out) {
    size_t count;
    void *parts;
    TRY(flay_model_find_parts(in[0].handle, in[1].text, NULL, 0, &count));
    *out = new_bytes(count * sizeof(int32_t), &parts);
    return flay_model_find_parts(in[0].handle, in[1].text, parts, count, &count);
}

/* (model, kinds as int32s) */
static flay_status model_with_kinds(const argument *in, variant *out) {
    size_t count = in[1].size / sizeof(int32_t);
    flay_model model = 0;
    flay_part *parts = allocate(count, sizeof *parts);
    parts->size = sizeof *parts;
    flay_status status = flay_model_parts(in[0].handle, parts, count, &count);
    for (size_t i = 0; i < count && status == FLAY_OK; i++) parts[i].kind = ((const int32_t *)in[1].bytes)[i];
    if (status == FLAY_OK) status = flay_model_with_parts(in[0].handle, parts, count, &model);
    free(parts);
    return give_handle(status, &model, out);
}

/* (model, parents as int32s, names, rests, scale) */
static flay_status skeleton_create(const argument *in, variant *out) {
    size_t count = in[1].size / sizeof(int32_t);
    flay_skeleton skeleton = 0;
    flay_bone *bones = allocate(count, sizeof *bones);
    for (size_t i = 0; i < count && i < in[2].size && i < in[3].size; i++) {
        int32_t parent = ((const int32_t *)in[1].bytes)[i];
        bones[i] = (flay_bone){sizeof *bones, parent, as_text(item_of(in[2].value, i)), as_transform(item_of(in[3].value, i))};
    }
    flay_status status = flay_skeleton_create(in[0].handle, bones, count, (float)in[4].real, &skeleton);
    for (size_t i = 0; i < count; i++) free((char *)bones[i].name);
    free(bones);
    return give_handle(status, &skeleton, out);
}

/* Gives int32s. */
static flay_status skeleton_matches(const argument *in, variant *out) {
    size_t count;
    void *bones;
    TRY(flay_skeleton_matches(in[0].handle, NULL, 0, &count));
    *out = new_bytes(count * sizeof(int32_t), &bones);
    return flay_skeleton_matches(in[0].handle, bones, count, &count);
}

/* (built-in's name, preset) */
static flay_status playback_open(const argument *in, variant *out) {
    flay_playback playback = 0;
    return give_handle(flay_playback_open(in[0].text, in[1].handle, &playback), &playback, out);
}

/* (name, json, preset, model or 0) */
static flay_status playback_parse(const argument *in, variant *out) {
    flay_playback playback = 0;
    return give_handle(flay_playback_parse(in[0].text, in[1].bytes, in[1].size, in[2].handle, in[3].handle, &playback), &playback, out);
}

static flay_status playback_model(const argument *in, variant *out) {
    flay_model model = 0;
    return give_handle(flay_playback_model(in[0].handle, &model), &model, out);
}

static flay_status playback_ticks(const argument *in, variant *out) {
    flay_playback_info info = {.size = sizeof info};
    TRY(flay_playback_describe(in[0].handle, &info));
    *out = of_int(info.ticks);
    return FLAY_OK;
}

static flay_status playback_create_actor(const argument *in, variant *out) {
    flay_actor actor = 0;
    return give_handle(flay_playback_create_actor(in[0].handle, &actor), &actor, out);
}

/* (preset, model) */
static flay_status character_create(const argument *in, variant *out) {
    flay_actor actor = 0;
    return give_handle(flay_character_create(in[0].handle, in[1].handle, NULL, 0, &actor), &actor, out);
}

const method asset_methods[] = {
    {"release", "i", 'b', release},
    {"preset_load", "s", 'i', preset_load},
    {"preset_parse", "syc", 'i', preset_parse},
    {"preset_number", "is", 'f', preset_number},
    {"watch", "s", 'i', watch},
    {"watcher_poll", "i", 'i', watcher_poll},
    {"model_parse", "syf", 'i', model_parse},
    {"model_prepare", "ii", 'b', model_prepare},
    {"model_joint_names", "i", 'a', model_joint_names},
    {"model_parts", "i", 'a', model_parts},
    {"model_find_parts", "is", 'y', model_find_parts},
    {"model_with_kinds", "iy", 'i', model_with_kinds},
    {"skeleton_create", "iyaaf", 'i', skeleton_create},
    {"skeleton_matches", "i", 'y', skeleton_matches},
    {"playback_open", "si", 'i', playback_open},
    {"playback_parse", "syii", 'i', playback_parse},
    {"playback_model", "i", 'i', playback_model},
    {"playback_ticks", "i", 'i', playback_ticks},
    {"playback_create_actor", "i", 'i', playback_create_actor},
    {"character_create", "ii", 'i', character_create},
    {0},
};
