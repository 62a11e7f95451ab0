/* A game that does by hand what motion.json does, and then prints its digest. */
#include <inttypes.h>

#include "expect.h"

#define CASES "../../sim/model/testdata/cases/"

static void refuse_mistakes(flay_actor actor, flay_motion motion) {
    static const float heights[] = {0, 0, 0, 0, 0, 0};
    const flay_vec3 nowhere = {NAN, 0, 0};
    flay_ground grid = {sizeof grid, {0, 0, 0}, {0, 0, 0}, heights, COUNT(heights), 4, 0.1f};
    FAILS(flay_actor_set_ground(actor, &grid), FLAY_BAD_ARGUMENT, "whole rows");
    grid.columns = 3;
    OK(flay_actor_set_ground(actor, &grid));
    OK(flay_actor_set_ground(actor, NULL));
    FAILS(flay_motion_play(motion, 200, "absent", true, 0), FLAY_BAD_ARGUMENT, "no clip");
    FAILS(flay_motion_move(motion, 200, &nowhere, 0), FLAY_BAD_ARGUMENT, "not finite");
    FAILS(flay_actor_follow(actor, motion, 5), FLAY_BAD_ARGUMENT, "before the motion's last change");
    FAILS(flay_actor_follow(actor, actor, 200), FLAY_STALE_HANDLE, "no motion");
}

int main(void) {
    const flay_motion_start start = {sizeof start, "walk", false, true, true, {0, 0, 0}, 10, {0, 0, 0}};
    const flay_vec3 far_away = {5000, -3, 0};
    const flay_ground cellar = {sizeof cellar, {0, -3, 0}, {0, 1, 0}, NULL, 0, 0, 0};
    flay_preset preset;
    flay_model plain, model;
    flay_actor actor;
    flay_motion motion;
    flay_vec3 position;
    float yaw_degrees;
    uint64_t digest;

    OK(flay_preset_load("human", &preset));
    OK(flay_model_load(CASES "travels.gltf", 1, &plain));
    OK(flay_model_with_clips(plain, CASES "clips-only.gltf", 1, &model));
    OK(flay_character_create(preset, model, NULL, 0, &actor));
    OK(flay_motion_create(model, &start, &motion));
    OK(flay_actor_follow(actor, motion, 0));
    OK(flay_actor_spill(actor, &spill));
    for (int32_t tick = 0; tick < 120; tick++) {
        if (tick == 70) {
            OK(flay_motion_move(motion, tick, &far_away, 90));
            OK(flay_actor_teleport(actor));
            OK(flay_actor_follow(actor, motion, tick));
            OK(flay_actor_set_ground(actor, &cellar));
        }
        if (tick == 90) OK(flay_motion_play(motion, tick, "sidestep", false, 20));
        OK(flay_actor_follow(actor, motion, tick + 1));
        OK(flay_step(&actor, 1));
    }
    OK(flay_motion_placement(motion, 120, &position, &yaw_degrees));
    EXPECT(position.x > 5000.5f && position.x < 5001 && yaw_degrees == 90);
    digest = digest_of(actor);
    refuse_mistakes(actor, motion);
    printf("digest %016" PRIx64 "\n", digest);
    return failures;
}
