/* Passes empty lists as Rust does, with their alignment for a pointer. Go aborts if it finds such a
 * pointer while it grows a stack, so each call is made on a thread whose Go stack is new and small. */
#define _POSIX_C_SOURCE 200809L
#include <pthread.h>
#include <semaphore.h>
#include <unistd.h>

#include "expect.h"

#define NOWHERE ((void *)4)

static flay_preset preset;
static flay_model model;
static flay_actor actor;
static flay_masks masks;
static flay_handle made;
static size_t count, index_count;
static sem_t done;

/* Returns false past the last call. */
static bool call(int which) {
    flay_mesh rigid = {4, 6, 0, corners, NULL, NULL, triangles, NOWHERE};
    flay_mesh empty = {0, 0, 0, NOWHERE, NOWHERE, NOWHERE, NOWHERE, NOWHERE};
    flay_spill unanchored = spill;
    flay_transform pose[] = {joints[0].inverse_bind, joints[0].inverse_bind};
    unanchored.anchor_every = NOWHERE;
    switch (which) {
    case 0: FAILS(flay_preset_parse("p", NOWHERE, 0, &made), FLAY_BAD_DATA, "empty"); break;
    case 1: FAILS(flay_preset_get(preset, "flay.seed", NOWHERE, 0, &count), FLAY_TOO_SMALL, "needed"); break;
    case 2: FAILS(flay_preset_guts_texture(preset, FLAY_TUBES, FLAY_ALBEDO, 8, NOWHERE, 0, &count), FLAY_TOO_SMALL, "needed"); break;
    case 3: OK(flay_model_create(&rigid, &made)); break;
    case 4: FAILS(flay_model_create(&empty, &made), FLAY_BAD_DATA, ""); break;
    case 5: FAILS(flay_model_indices(model, NOWHERE, 0, &count), FLAY_TOO_SMALL, "needed"); break;
    case 6: FAILS(flay_model_rest_positions(model, NOWHERE, 0, &count), FLAY_TOO_SMALL, "needed"); break;
    case 7: FAILS(flay_model_atlas_uvs(model, preset, NOWHERE, 0, &count), FLAY_TOO_SMALL, "needed"); break;
    case 8: OK(flay_character_create(preset, model, NOWHERE, 0, &actor)); break;
    case 9: OK(flay_actor_events(actor, NOWHERE, 0, &count)); break;
    case 10: OK(flay_actor_guts(actor, FLAY_TUBES, 8, NOWHERE, 0, &count, NOWHERE, 0, &index_count)); break;
    case 11: OK(flay_actor_pose(actor, pose, 2, NOWHERE, 0)); break;
    case 12: FAILS(flay_actor_pose(actor, NOWHERE, 0, NOWHERE, 0), FLAY_BAD_ARGUMENT, "the mesh has 2"); break;
    case 13: FAILS(flay_actor_vertices(actor, NOWHERE, NOWHERE, 0, &count), FLAY_TOO_SMALL, "needed"); break;
    case 14: OK(flay_actor_spill(actor, &unanchored)); break;
    case 15: OK(flay_actor_set_colliders(actor, NOWHERE, 0)); break;
    case 16: OK(flay_step(NOWHERE, 0)); break;
    case 17: OK(flay_due(NOWHERE, 0, NOWHERE, 0, &count)); break;
    case 18: FAILS(flay_actor_save(actor, NOWHERE, 0, &count), FLAY_TOO_SMALL, "needed"); break;
    case 19: FAILS(flay_actor_restore(actor, NOWHERE, 0), FLAY_BAD_DATA, ""); break;
    case 20: FAILS(flay_actor_take_dirty(actor, NOWHERE, 0, &count), FLAY_BAD_ARGUMENT, "at least one"); break;
    case 21: FAILS(flay_actor_texture(actor, FLAY_ALBEDO, NULL, NOWHERE, 0, &count), FLAY_TOO_SMALL, "needed"); break;
    case 22: FAILS(flay_masks_read(masks, NOWHERE, 0, &count), FLAY_TOO_SMALL, "needed"); break;
    default: return false;
    }
    return true;
}

static int next;
static bool more = true;

static void *call_and_stay(void *unused) {
    more = call(next++);
    sem_post(&done);
    while (true) pause(); /* or the next thread would get this one's stack */
    return unused;
}

int main(void) {
    preset = preset_from("{\"format\": 1, \"character\": {\"atlas_size\": 64}}");
    OK(flay_model_create(&board, &model));
    OK(flay_masks_create(1, 6, &masks));
    sem_init(&done, 0, 0);
    while (more) {
        pthread_t thread;
        pthread_create(&thread, NULL, call_and_stay, NULL);
        while (sem_wait(&done) != 0) {}
    }
    EXPECT(digest_of(actor) != 0);
    return failures != 0;
}
