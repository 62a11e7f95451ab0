/* Plays a hit script of any format, and prints the digest that "workbench replay" prints.
 * Each argument is a file or the name of a built-in.
 *
 *     cc playback.c -I../include -L../lib -lflaybench -Wl,-rpath,"$PWD/../lib" -o playback
 *     ./playback [PRESET [SCRIPT]]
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

/* A game would schedule its sounds and muzzle flashes by these. */
static void list_event(flay_playback playback, int32_t event) {
    double tick;
    char type[64];
    size_t count;
    check(flay_playback_numbers(playback, event, "tick", &tick, 1, &count));
    check(flay_playback_text(playback, event, "type", type, sizeof type, &count));
    printf("tick %.0f: %s\n", tick, type);
}

int main(int argc, char **argv) {
    flay_preset preset;
    flay_playback playback;
    flay_playback_info info = {sizeof info, 0, 0};
    flay_actor actor;
    check(flay_preset_load(argc > 1 ? argv[1] : "human", &preset));
    check(flay_playback_open(argc > 2 ? argv[2] : "assault", preset, &playback));
    check(flay_playback_describe(playback, &info));
    for (int32_t event = 0; event < info.event_count; event++) list_event(playback, event);

    check(flay_playback_create_actor(playback, &actor));
    for (int32_t tick = 0; tick < info.ticks; tick++) {
        check(flay_playback_apply(playback, actor));
        check(flay_step(&actor, 1));
    }

    uint64_t digest;
    check(flay_actor_digest(actor, &digest));
    printf("digest %016" PRIx64 "\n", digest);
    check(flay_release(actor));
    check(flay_release(playback));
    check(flay_release(preset));
    return EXIT_SUCCESS;
}
