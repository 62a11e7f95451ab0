/* An actor's life. The first argument is the actor, or several as int64s. */
#include <stdlib.h>

#include "extension.h"

static flay_status reset(const argument *in, variant *out) {
    (void)out;
    return flay_actor_reset(in[0].handle);
}

static flay_status teleport(const argument *in, variant *out) {
    (void)out;
    return flay_actor_teleport(in[0].handle);
}

/* (actor, preset) */
static flay_status tune(const argument *in, variant *out) {
    (void)out;
    return flay_actor_tune(in[0].handle, in[1].handle, NULL);
}

/* (actor, skeleton, root, bones, morph weights as floats) */
static flay_status pose(const argument *in, variant *out) {
    (void)out;
    flay_transform root = as_transform(in[2].value), *bones = allocate(in[3].size, sizeof *bones);
    for (size_t i = 0; i < in[3].size; i++) bones[i] = as_transform(item_of(in[3].value, i));
    size_t morphs = in[4].size / sizeof(float);
    flay_status status = flay_actor_pose_bones(in[0].handle, in[1].handle, &root, bones, in[3].size, in[4].bytes, morphs);
    free(bones);
    return status;
}

/* (actor, point, heights as floats, columns, spacing) */
static flay_status set_ground(const argument *in, variant *out) {
    (void)out;
    flay_ground ground = {sizeof ground, in[1].vector, {0, 1, 0}, in[2].bytes, in[2].size / sizeof(float), in[3].number, (float)in[4].real};
    return flay_actor_set_ground(in[0].handle, &ground);
}

/* (actors, seconds) */
static flay_status advance(const argument *in, variant *out) {
    (void)out;
    return flay_advance(in[0].bytes, in[0].size / sizeof(flay_actor), in[1].real);
}

static flay_status tick(const argument *in, variant *out) {
    int64_t now;
    TRY(flay_actor_tick(in[0].handle, &now));
    *out = of_int(now);
    return FLAY_OK;
}

static flay_status events(const argument *in, variant *out) {
    size_t count;
    TRY(flay_actor_events(in[0].handle, NULL, 0, &count));
    flay_event *all = allocate(count, sizeof *all);
    flay_status status = flay_actor_events(in[0].handle, all, count, &count);
    *out = new_array(count);
    for (size_t i = 0; i < count && status == FLAY_OK; i++) {
        const char *name = NULL;
        status = flay_event_name(all[i].kind, &name);
        variant event = of_spot(&all[i].spot);
        put(&event, "name", of_text(name));
        put(&event, "strand", of_int(all[i].strand));
        put(&event, "index", of_int(all[i].index));
        set_item(out, i, event);
    }
    free(all);
    return status;
}

static flay_status digest(const argument *in, variant *out) {
    uint64_t hash;
    TRY(flay_actor_digest(in[0].handle, &hash));
    *out = of_int((int64_t)hash);
    return FLAY_OK;
}

static flay_status save(const argument *in, variant *out) {
    size_t count;
    void *bytes;
    TRY(flay_actor_save(in[0].handle, NULL, 0, &count));
    *out = new_bytes(count, &bytes);
    return flay_actor_save(in[0].handle, bytes, count, &count);
}

static flay_status restore(const argument *in, variant *out) {
    (void)out;
    return flay_actor_restore(in[0].handle, in[1].bytes, in[1].size);
}

/* (actor, part, kind) */
static flay_status set_part_kind(const argument *in, variant *out) {
    (void)out;
    return flay_actor_set_part_kind(in[0].handle, in[1].number, in[2].number);
}

/* Gives int32s. */
static flay_status part_kinds(const argument *in, variant *out) {
    size_t count;
    void *kinds;
    TRY(flay_actor_part_kinds(in[0].handle, NULL, 0, &count));
    *out = new_bytes(count * sizeof(int32_t), &kinds);
    return flay_actor_part_kinds(in[0].handle, kinds, count, &count);
}

const method actor_methods[] = {
    {"reset", "i", 'b', reset},
    {"teleport", "i", 'b', teleport},
    {"tune", "ii", 'b', tune},
    {"pose", "iitay", 'b', pose},
    {"set_ground", "ivyif", 'b', set_ground},
    {"advance", "yf", 'b', advance},
    {"tick", "i", 'i', tick},
    {"events", "i", 'a', events},
    {"digest", "i", 'i', digest},
    {"save", "i", 'y', save},
    {"restore", "iy", 'b', restore},
    {"set_part_kind", "iii", 'b', set_part_kind},
    {"part_kinds", "i", 'y', part_kinds},
    {0},
};
