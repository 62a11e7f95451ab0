/* Makes the mistakes that a game might, and expects a status and a message for each. */
#include <pthread.h>

#include "expect.h"

static flay_preset preset;
static flay_model model;
static flay_actor actor, slab;
static flay_handle made;
static size_t count;

static void stale_handles(void) {
    flay_actor old, successor;
    uint64_t digest, before = digest_of(actor);
    OK(flay_slab_create(preset, FLAY_LIMB, &old));
    OK(flay_release(old));
    OK(flay_slab_create(preset, FLAY_LIMB, &successor));
    FAILS(flay_actor_digest(old, &digest), FLAY_STALE_HANDLE, "released");
    FAILS(flay_release(old), FLAY_STALE_HANDLE, "released");
    FAILS(flay_actor_digest(0, &digest), FLAY_STALE_HANDLE, "never existed");
    FAILS(flay_actor_digest(preset, &digest), FLAY_STALE_HANDLE, "is no actor");
    FAILS(flay_character_create(model, preset, NULL, 0, &made), FLAY_STALE_HANDLE, "is no");
    FAILS(flay_step((flay_actor[]){actor, old}, 2), FLAY_STALE_HANDLE, "released");
    FAILS(flay_step((flay_actor[]){actor, actor}, 2), FLAY_BUSY, "twice");
    EXPECT(made == 0 && digest_of(actor) == before);
}

#define REFUSES_NULL(call) FAILS(call, FLAY_BAD_ARGUMENT, "is NULL")

static void null_pointers(void) {
    flay_masks masks;
    flay_rect rect;
    OK(flay_masks_create(1, 6, &masks));
    REFUSES_NULL(flay_preset_load(NULL, &made));
    REFUSES_NULL(flay_preset_load("human", NULL));
    REFUSES_NULL(flay_preset_parse("p", NULL, 9, &made));
    REFUSES_NULL(flay_preset_get(preset, NULL, NULL, 0, &count));
    REFUSES_NULL(flay_watch(NULL, &made));
    REFUSES_NULL(flay_model_load(NULL, 1, &made));
    REFUSES_NULL(flay_model_parse(NULL, "{}", 2, 1, &made));
    REFUSES_NULL(flay_model_parse("m", NULL, 9, 1, &made));
    REFUSES_NULL(flay_model_create(NULL, &made));
    REFUSES_NULL(flay_model_create(&(flay_mesh){4, 6, 0, NULL, NULL, NULL, triangles, NULL}, &made));
    REFUSES_NULL(flay_model_describe(model, NULL));
    REFUSES_NULL(flay_model_find_joint(model, "head", NULL));
    REFUSES_NULL(flay_model_indices(model, NULL, 6, &count));
    REFUSES_NULL(flay_character_create(preset, model, &(flay_joint_region){NULL, FLAY_HEAD}, 1, &made));
    REFUSES_NULL(flay_actor_pose(actor, NULL, 2, NULL, 0));
    REFUSES_NULL(flay_actor_shoot(actor, NULL, &pistol, NULL));
    REFUSES_NULL(flay_actor_slash(actor, &at_board, &at_board, NULL, NULL));
    REFUSES_NULL(flay_actor_hit(slab, NULL, NULL, &pistol, NULL));
    REFUSES_NULL(flay_actor_spill(actor, NULL));
    REFUSES_NULL(flay_actor_grab(actor, 0, 0, NULL));
    REFUSES_NULL(flay_actor_set_colliders(actor, NULL, 1));
    REFUSES_NULL(flay_step(NULL, 1));
    REFUSES_NULL(flay_due(&actor, 1, NULL, 1, &count));
    REFUSES_NULL(flay_actor_events(actor, NULL, 0, NULL));
    REFUSES_NULL(flay_actor_digest(actor, NULL));
    REFUSES_NULL(flay_actor_restore(actor, NULL, 9));
    REFUSES_NULL(flay_actor_canvas(actor, NULL));
    REFUSES_NULL(flay_actor_take_dirty(actor, &rect, 1, NULL));
    REFUSES_NULL(flay_actor_guts(actor, FLAY_TUBES, 8, NULL, 0, &count, NULL, 0, NULL));
    REFUSES_NULL(flay_masks_add(masks, actor, NULL));
    REFUSES_NULL(flay_script_load("peel", preset, NULL, &made));
    OK(flay_step(NULL, 0));
}

static void short_buffers(void) {
    static const float untouched[1 << 14];
    static float buffer[1 << 14];
    size_t index_count;
    FAILS(flay_actor_texture(slab, FLAY_ALBEDO, NULL, buffer, 4 * 128 * 128 - 1, &count), FLAY_TOO_SMALL, "65536 are needed");
    EXPECT(count == 4 * 128 * 128);
    FAILS(flay_actor_save(actor, buffer, 1, &count), FLAY_TOO_SMALL, "needed");
    FAILS(flay_actor_vertices(actor, (flay_vec3 *)buffer, NULL, 3, &count), FLAY_TOO_SMALL, "4 are needed");
    FAILS(flay_model_atlas_uvs(model, preset, (flay_uv *)buffer, 4, &count), FLAY_TOO_SMALL, "6 are needed");
    FAILS(flay_actor_guts(actor, FLAY_TUBES, 3, (flay_vertex *)buffer, 2000, &count, (void *)buffer, 3, &index_count),
          FLAY_TOO_SMALL, "needed");
    EXPECT(count > 0 && index_count > 3 && memcmp(buffer, untouched, sizeof buffer) == 0);
}

static void bad_values(void) {
    static uint8_t saved[1 << 16];
    flay_script_data script;
    flay_rect rect;
    uint64_t before = digest_of(actor);
    FAILS(flay_preset_load("humna", &made), FLAY_BAD_DATA, "human");
    FAILS(flay_preset_parse("p.json", "{\"format\": 1,}", 14, &made), FLAY_BAD_DATA, "p.json:1:13: remove the trailing comma");
    FAILS(flay_model_load("missing.glb", 1, &made), FLAY_BAD_DATA, "missing.glb");
    FAILS(flay_model_parse("hero.glb", "glTF", 4, 1, &made), FLAY_BAD_DATA, "hero.glb: the file is cut off");
    FAILS(flay_script_load("human", preset, &script, &made), FLAY_BAD_DATA, "no built-in");
    FAILS(flay_model_create(&(flay_mesh){3, 6, 0, corners, NULL, NULL, triangles, NULL}, &made), FLAY_BAD_DATA, "names vertex 3");
    FAILS(flay_model_create(&(flay_mesh){(size_t)-1, 6, 0, corners, NULL, NULL, triangles, NULL}, &made), FLAY_BAD_DATA, "at most");
    FAILS(flay_slab_create(preset, 256, &made), FLAY_BAD_ARGUMENT, "region is 256");
    FAILS(flay_masks_create(0, 6, &made), FLAY_BAD_ARGUMENT, "slots");
    FAILS(flay_step(&actor, (size_t)-1), FLAY_BAD_ARGUMENT, "cannot have");
    FAILS(flay_actor_shoot(actor, &at_board, &(flay_weapon){"pistl", 0, 0}, NULL), FLAY_BAD_ARGUMENT, "\"pistol\"");
    FAILS(flay_actor_hit(actor, &(flay_uv){0, 0}, NULL, &pistol, NULL), FLAY_BAD_ARGUMENT, "flay_actor_shoot");
    FAILS(flay_actor_animate(slab, NULL, 0, NULL), FLAY_BAD_ARGUMENT, "slab");
    FAILS(flay_actor_animate(actor, "walk", 0, NULL), FLAY_BAD_ARGUMENT, "walk");
    FAILS(flay_actor_pose(actor, &joints[0].inverse_bind, 1, NULL, 0), FLAY_BAD_ARGUMENT, "the mesh has 2");
    FAILS(flay_actor_animate(actor, NULL, 0, &(flay_transform){.origin = {NAN, 0, 0}}), FLAY_BAD_ARGUMENT, "not finite");
    FAILS(flay_actor_texture(slab, FLAY_ALBEDO, &(flay_rect){127, 0, 2, 1}, saved, sizeof saved, &count), FLAY_BAD_ARGUMENT, "width");
    FAILS(flay_actor_texture(slab, FLAY_NORMAL, NULL, NULL, 0, &count), FLAY_BAD_ARGUMENT, "normal_map");
    FAILS(flay_actor_take_dirty(slab, &rect, 0, &count), FLAY_BAD_ARGUMENT, "at least one");
    OK(flay_actor_shoot(actor, &(flay_ray){{NAN, 0, 0}, {0, 0, INFINITY}}, &pistol, NULL));
    OK(flay_actor_cut_link(actor, -1, 1 << 30));

    OK(flay_actor_save(actor, saved, sizeof saved, &count));
    FAILS(flay_actor_restore(slab, saved, count), FLAY_BAD_DATA, "another mesh");
    saved[count / 2] ^= 1;
    FAILS(flay_actor_restore(actor, saved, count), FLAY_BAD_DATA, "damaged");
    EXPECT(digest_of(actor) == before);
}

static void *share_an_actor(void *unused) {
    EXPECT(flay_last_error()[0] == 0); /* the other thread's messages are its own */
    for (int i = 0; i < 500; i++) {
        flay_status status = flay_step(&actor, 1);
        EXPECT(status == FLAY_OK || status == FLAY_BUSY);
    }
    return unused;
}

int main(void) {
    preset = preset_from("{\"format\": 1, \"character\": {\"atlas_size\": 64}}");
    OK(flay_model_create(&board, &model));
    OK(flay_character_create(preset, model, NULL, 0, &actor));
    OK(flay_slab_create(preset, FLAY_LIMB, &slab));
    OK(flay_actor_spill(actor, &spill));
    stale_handles();
    null_pointers();
    short_buffers();
    bad_values();

    pthread_t threads[2];
    for (size_t i = 0; i < COUNT(threads); i++) pthread_create(&threads[i], NULL, share_an_actor, NULL);
    for (size_t i = 0; i < COUNT(threads); i++) pthread_join(threads[i], NULL);
    return failures != 0;
}
