/* What is done to an actor, which is the first argument. A miss gives an empty result. */
#include <stdlib.h>

#include "extension.h"

variant of_spot(const flay_spot *spot) {
    variant found = of_type(TYPE(DICTIONARY));
    put(&found, "position", of_vec3(spot->position));
    put(&found, "normal", of_vec3(spot->normal));
    put(&found, "joint", of_int(spot->joint));
    return found;
}

static flay_status give_impact(flay_actor actor, const flay_impact *impact, variant *out) {
    int32_t part, kind, piece;
    flay_vec3 push;
    TRY(flay_actor_struck_part(actor, &part, &kind));
    TRY(flay_actor_struck_piece(actor, &piece, &push));
    *out = impact->landed ? of_spot(&impact->spot) : of_type(TYPE(DICTIONARY));
    if (!impact->landed) return FLAY_OK;
    put(out, "kind", of_int(kind));
    put(out, "layer", of_int(impact->deepest_layer));
    put(out, "depth_mm", of_float(impact->depth_mm));
    if (piece < 0) return FLAY_OK;
    put(out, "piece", of_int(piece));
    put(out, "push", of_vec3(push));
    return FLAY_OK;
}

/* (actor, origin, direction) */
static flay_status pick(const argument *in, variant *out) {
    flay_impact impact;
    TRY(flay_actor_pick(in[0].handle, &(flay_ray){in[1].vector, in[2].vector}, &impact));
    *out = impact.landed ? of_spot(&impact.spot) : of_type(TYPE(DICTIONARY));
    return FLAY_OK;
}

/* (actor, origin, direction, weapon) */
static flay_status shoot(const argument *in, variant *out) {
    flay_impact impact;
    TRY(flay_actor_shoot(in[0].handle, &(flay_ray){in[1].vector, in[2].vector}, &(flay_weapon){.name = in[3].text}, &impact));
    return give_impact(in[0].handle, &impact, out);
}

/* (actor, origin, first direction, last direction, weapon) */
static flay_status slash(const argument *in, variant *out) {
    flay_impact impact;
    flay_ray from = {in[1].vector, in[2].vector}, to = {in[1].vector, in[3].vector};
    TRY(flay_actor_slash(in[0].handle, &from, &to, &(flay_weapon){.name = in[4].text}, &impact));
    return give_impact(in[0].handle, &impact, out);
}

/* (actor, landmark, along, around_degrees, slash_degrees) */
static flay_status aim(const argument *in, variant *out) {
    uint8_t blow[FLAY_BLOW_BYTES];
    size_t count;
    flay_aim at = {.size = sizeof at, .at = in[1].text, .along = (float)in[2].real};
    at.around_degrees = (float)in[3].real;
    at.slash_degrees = (float)in[4].real;
    TRY(flay_actor_aim(in[0].handle, &at, blow, sizeof blow, &count));
    *out = of_bytes(blow, count);
    return FLAY_OK;
}

/* (actor, origin, direction) */
static flay_status rest_shot(const argument *in, variant *out) {
    uint8_t blow[FLAY_BLOW_BYTES];
    size_t count;
    TRY(flay_actor_rest_shot(in[0].handle, &(flay_ray){in[1].vector, in[2].vector}, blow, sizeof blow, &count));
    *out = of_bytes(blow, count);
    return FLAY_OK;
}

/* (actor, blow, weapon) */
static flay_status strike(const argument *in, variant *out) {
    flay_impact impact;
    TRY(flay_actor_strike(in[0].handle, in[1].bytes, in[1].size, &(flay_weapon){.name = in[2].text}, &impact));
    return give_impact(in[0].handle, &impact, out);
}

/* (actor, blow, torn) */
static flay_status sever(const argument *in, variant *out) {
    int32_t piece;
    TRY(flay_actor_sever(in[0].handle, in[1].bytes, in[1].size, in[2].flag, &piece));
    *out = of_bool(piece >= 0);
    return FLAY_OK;
}

static flay_status piece_joints(flay_actor actor, int32_t index, variant *out) {
    size_t count;
    TRY(flay_actor_piece_joints(actor, index, NULL, 0, &count));
    int32_t *joints = allocate(count, sizeof *joints);
    flay_status status = flay_actor_piece_joints(actor, index, joints, count, &count);
    *out = new_array(status == FLAY_OK ? count : 0);
    for (size_t i = 0; status == FLAY_OK && i < count; i++) set_item(out, i, of_int(joints[i]));
    free(joints);
    return status;
}

/* (actor, index) */
static flay_status read_piece(const argument *in, variant *out) {
    enum { MOST_PIECES = 16, MOST_POINTS = 128 };
    flay_piece all[MOST_PIECES] = {{.size = sizeof *all}};
    flay_vec3 points[MOST_POINTS];
    size_t count, point_count;
    TRY(flay_actor_pieces(in[0].handle, all, MOST_PIECES, &count));
    if (in[1].number < 0 || (size_t)in[1].number >= count) {
        *out = of_type(TYPE(DICTIONARY));
        return FLAY_OK;
    }
    TRY(flay_actor_piece_hull(in[0].handle, in[1].number, points, MOST_POINTS, &point_count));
    variant joints;
    TRY(piece_joints(in[0].handle, in[1].number, &joints));
    const flay_piece *found = &all[in[1].number];
    variant hull = new_array(point_count);
    for (size_t i = 0; i < point_count; i++) set_item(&hull, i, of_vec3(points[i]));
    *out = of_type(TYPE(DICTIONARY));
    put(out, "joints", joints);
    put(out, "hull", hull);
    put(out, "mass_kg", of_float(found->mass_kg));
    put(out, "center", of_vec3(found->center));
    put(out, "transform", of_transform(&found->transform));
    put(out, "velocity", of_vec3(found->velocity));
    put(out, "spin", of_vec3(found->spin));
    return FLAY_OK;
}

/* (actor, index, transform) */
static flay_status place_piece(const argument *in, variant *out) {
    (void)out;
    flay_transform transform = as_transform(in[2].value);
    return flay_actor_place_piece(in[0].handle, in[1].number, &transform);
}

/* (actor, strands, seed) */
static flay_status spill(const argument *in, variant *out) {
    (void)out;
    return flay_actor_spill(in[0].handle, &(flay_spill){.at_wound = true, .count = in[1].number, .seed = (uint32_t)in[2].number});
}

const method blow_methods[] = {
    {"pick", "ivv", 'd', pick},
    {"shoot", "ivvs", 'd', shoot},
    {"slash", "ivvvs", 'd', slash},
    {"aim", "isfff", 'y', aim},
    {"rest_shot", "ivv", 'y', rest_shot},
    {"strike", "iys", 'd', strike},
    {"sever", "iyb", 'b', sever},
    {"piece", "ii", 'd', read_piece},
    {"place_piece", "iit", 'b', place_piece},
    {"spill", "iii", 'b', spill},
    {0},
};
