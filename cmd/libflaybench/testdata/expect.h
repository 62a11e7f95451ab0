/* What the tests in C share. Each prints its failed expectations and counts them. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "flaybench.h"

static int failures;

#define EXPECT(holds) ((holds) ? 0 : (fprintf(stderr, "%s:%d: %s (%s)\n", __FILE__, __LINE__, #holds, flay_last_error()), ++failures))
#define OK(call) EXPECT((call) == FLAY_OK)
#define FAILS(call, status, words) EXPECT((call) == (status) && strstr(flay_last_error(), words))
#define COUNT(array) (sizeof(array) / sizeof *(array))

static const flay_weapon pistol = {"pistol", 0, 0};
static const flay_spill spill = {{0, 1.4f, 0.2f}, {0.3f, 0.2f, 1}, false, 3, 7, NULL, 0};

static inline flay_preset preset_from(const char *json) {
    flay_preset parsed;
    OK(flay_preset_parse("test", json, strlen(json), &parsed));
    return parsed;
}

static inline uint64_t digest_of(flay_actor actor) {
    uint64_t digest = 0;
    OK(flay_actor_digest(actor, &digest));
    return digest;
}

/* A board 0.4 m wide and 2 m high that faces +Z. Its top edge follows a second joint. */
static const flay_vec3 corners[] = {{-0.2f, 0, 0}, {0.2f, 0, 0}, {0.2f, 2, 0}, {-0.2f, 2, 0}};
static const uint32_t triangles[] = {0, 1, 2, 0, 2, 3};
static const flay_influence influences[] = {{{0}, {1}}, {{0}, {1}}, {{1}, {1}}, {{1}, {1}}};
static const flay_joint joints[] = {
    {"hips", -1, {0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}},
    {"head", 0, {0, 2, 0}, {0, 0, 0, 1}, {1, 1, 1}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, -2, 0}}},
};
static const flay_mesh board = {4, 6, 2, corners, NULL, influences, triangles, joints};
static const flay_ray at_board = {{0.05f, 1.8f, 3}, {0, 0, -1}};
