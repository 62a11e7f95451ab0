/* Replays a hit script of format 1 through the calls that a game makes, and prints the digest that
 * "workbench replay" prints. Each argument is a file or the name of a built-in.
 *
 *     cc replay.c -I../include -L../lib -lflaybench -Wl,-rpath,"$PWD/../lib" -o replay
 *     ./replay [PRESET [SCRIPT]]
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "flaybench.h"

static void check(flay_status status) {
    if (status != FLAY_OK) {
        fprintf(stderr, "%s\n", flay_last_error());
        exit(EXIT_FAILURE);
    }
}

static flay_actor create_target(flay_preset preset, const flay_script_data *script) {
    flay_actor actor;
    if (script->model) {
        flay_model model;
        check(flay_model_load(script->model, script->scale, &model));
        check(flay_character_create(preset, model, script->regions, script->region_count, &actor));
        check(flay_release(model));
    } else {
        check(flay_slab_create(preset, script->slab_region, &actor));
    }
    return actor;
}

static void pose(flay_actor actor, const flay_script_data *script, int32_t tick) {
    if (!script->model) return;
    float seconds = (float)tick / 60;
    flay_vec3 v = script->velocity;
    flay_transform root = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {v.x * seconds, v.y * seconds, v.z * seconds}};
    check(flay_actor_animate(actor, script->clip, seconds, &root));
}

static flay_status shoot(flay_actor actor, const flay_cue *cue) {
    if (cue->is_slash) return flay_actor_slash(actor, &cue->ray, &cue->end_ray, &cue->weapon, NULL);
    if (!cue->is_dig) return flay_actor_shoot(actor, &cue->ray, &cue->weapon, NULL);
    flay_impact aim;
    check(flay_actor_pick(actor, &cue->ray, &aim));
    return aim.landed ? flay_actor_dig(actor, &aim.spot.uv, cue->radius_uv, cue->weapon.depth_mm, NULL) : FLAY_OK;
}

static flay_status apply(flay_actor actor, const flay_cue *cue) {
    switch (cue->type) {
    case FLAY_CUE_HIT:
        if (cue->is_dig) return flay_actor_dig(actor, &cue->uv, cue->radius_uv, cue->weapon.depth_mm, NULL);
        return flay_actor_hit(actor, &cue->uv, cue->is_slash ? &cue->end_uv : NULL, &cue->weapon, NULL);
    case FLAY_CUE_SHOT: return shoot(actor, cue);
    case FLAY_CUE_SPILL: return flay_actor_spill(actor, &cue->spill);
    case FLAY_CUE_CUT_STRAND: return flay_actor_cut_strand(actor, cue->strand, cue->index);
    case FLAY_CUE_CUT_LINK: return flay_actor_cut_link(actor, cue->strand, cue->index);
    case FLAY_CUE_GRAB: return flay_actor_grab(actor, cue->strand, cue->index, &cue->pull_to);
    case FLAY_CUE_RELEASE: return flay_actor_let_go(actor);
    default: return flay_actor_clear_guts(actor);
    }
}

/* A game would play a sound here. */
static void announce(flay_actor actor, int32_t tick) {
    static const char *const kinds[] = {"bone exposed", "guts spilled", "link torn", "strand torn"};
    size_t count;
    check(flay_actor_events(actor, NULL, 0, &count));
    flay_event *events = (flay_event *)malloc(count * sizeof *events);
    check(flay_actor_events(actor, events, count, &count));
    for (size_t i = 0; i < count; i++) printf("tick %" PRId32 ": %s\n", tick, kinds[events[i].kind]);
    free(events);
}

int main(int argc, char **argv) {
    flay_preset preset;
    flay_script handle;
    flay_script_data script;
    check(flay_preset_load(argc > 1 ? argv[1] : "human", &preset));
    check(flay_script_load(argc > 2 ? argv[2] : "peel", preset, &script, &handle));
    flay_actor actor = create_target(preset, &script);

    size_t next = 0;
    pose(actor, &script, 0);
    for (int32_t tick = 0; tick < script.ticks; tick++) {
        while (next < script.cue_count && script.cues[next].tick == tick) check(apply(actor, &script.cues[next++]));
        pose(actor, &script, tick + 1);
        check(flay_step(&actor, 1));
        announce(actor, tick);
    }

    uint64_t digest;
    check(flay_actor_digest(actor, &digest));
    printf("digest %016" PRIx64 "\n", digest);
    check(flay_release(actor));
    check(flay_release(handle));
    check(flay_release(preset));
    return EXIT_SUCCESS;
}
