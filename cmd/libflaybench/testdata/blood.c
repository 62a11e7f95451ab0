/* A game that makes its own decals from the blood that lands. */
#include "expect.h"

int main(void) {
    const flay_ray chest = {{0.04f, 1.35f, 3}, {0, 0, -1}};
    const flay_weapon rifle = {"rifle", 0, 0};
    flay_blood blood = {sizeof blood, 0, 0, 0, 0, 0, 0, 0, 0};
    flay_landing landings[256];
    flay_preset preset;
    flay_model model;
    flay_actor actor;
    double landed_ml = 0;

    OK(flay_preset_load("realistic", &preset));
    OK(flay_model_load("mannequin", 1, &model));
    OK(flay_character_create(preset, model, NULL, 0, &actor));
    OK(flay_actor_shoot(actor, &chest, &rifle, NULL));
    landings[0].size = sizeof landings[0];
    /* Each frame is several ticks, none of whose landings may be lost. */
    for (int frame = 0; frame < 100; frame++) {
        size_t count = 0;
        OK(flay_advance(&actor, 1, 0.1));
        OK(flay_actor_landings(actor, landings, 256, &count));
        for (size_t i = 0; i < count; i++) {
            EXPECT(landings[i].position.y == 0 && landings[i].normal.y == 1 && landings[i].length_mm >= 0.99f * landings[i].width_mm);
            landed_ml += landings[i].ml;
        }
    }
    OK(flay_actor_blood(actor, &blood));
    EXPECT(blood.on_ground_ml > 1 && fabs(landed_ml - blood.on_ground_ml) < 0.001);
    EXPECT(fabs(blood.shed_ml - blood.on_body_ml - blood.in_air_ml - blood.on_ground_ml) < 0.001);
    EXPECT(blood.ml_per_second > 0 && blood.longest_run_mm > 100);
    return failures;
}
