/* Reads a script's keys through a playback, and makes the mistakes that a game might. */
#include "expect.h"

int main(void) {
    flay_preset preset = preset_from("{\"format\": 1}");
    flay_playback slab, walk, none;
    flay_model model;
    flay_actor actor;
    double values[3];
    char text[16];
    size_t count;
    OK(flay_playback_open("peel", preset, &slab));
    OK(flay_playback_open("drag", preset, &walk));

    OK(flay_playback_numbers(slab, 0, "uv", values, 3, &count));
    EXPECT(count == 2 && values[0] == 0.5 && values[1] == 0.5);
    OK(flay_playback_numbers(slab, 0, "end_uv", values, 3, &count));
    EXPECT(count == 0);
    OK(flay_playback_text(walk, FLAY_TARGET, "model", text, sizeof text, &count));
    EXPECT(count == 10 && strcmp(text, "mannequin") == 0);
    FAILS(flay_playback_text(walk, FLAY_TARGET, "model", text, 9, &count), FLAY_TOO_SMALL, "10 are needed");
    FAILS(flay_playback_text(slab, 0, "uw", text, sizeof text, &count), FLAY_BAD_ARGUMENT, "the nearest known key is \"uv\"");
    FAILS(flay_playback_text(slab, 0, NULL, text, sizeof text, &count), FLAY_BAD_ARGUMENT, "is NULL");
    FAILS(flay_playback_numbers(slab, 9999, "tick", values, 3, &count), FLAY_BAD_ARGUMENT, "event is 9999");
    FAILS(flay_playback_numbers(slab, -2, "tick", values, 3, &count), FLAY_BAD_ARGUMENT, "event is -2");
    FAILS(flay_playback_open("absent.json", preset, &none), FLAY_BAD_DATA, "absent.json");
    flay_playback_info unsized = {0, 0, 0};
    FAILS(flay_playback_describe(slab, &unsized), FLAY_BAD_ARGUMENT, "sizeof");

    OK(flay_playback_model(slab, &model));
    EXPECT(model == 0);
    OK(flay_playback_model(walk, &model));
    flay_model_info info;
    OK(flay_model_describe(model, &info));
    EXPECT(info.joint_count > 0);

    OK(flay_playback_create_actor(slab, &actor));
    uint64_t before = digest_of(actor);
    FAILS(flay_playback_apply(walk, actor), FLAY_BAD_ARGUMENT, "not the script's target");
    EXPECT(digest_of(actor) == before);
    OK(flay_playback_apply(slab, actor));
    EXPECT(digest_of(actor) != before);
    return 0;
}
