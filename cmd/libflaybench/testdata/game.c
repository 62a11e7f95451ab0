/* Uses the library as a game would. The argument is a path to keep a preset at. */
#define _POSIX_C_SOURCE 200809L
#include <pthread.h>
#include <time.h>

#include "expect.h"

enum { SIZE = 256, BYTES = 4 * SIZE * SIZE, ACTORS = 4 };

static flay_preset preset;
static flay_model model;

static flay_actor new_character(void) {
    flay_actor actor;
    OK(flay_character_create(preset, model, NULL, 0, &actor));
    return actor;
}

static void a_model_comes_from_memory(void) {
    char file[] = "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{\"mesh\": 0}],"
                  "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"
                  "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5121, \"count\": 3, \"type\": \"VEC3\"}],"
                  "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 9}],"
                  "\"buffers\": [{\"byteLength\": 9, \"uri\": \"data:;base64,AAAAAQAAAAEA\"}]}";
    flay_model parsed;
    flay_vec3 positions[3];
    size_t count;
    OK(flay_model_parse("triangle", file, sizeof file - 1, 2, &parsed));
    memset(file, 0, sizeof file);
    OK(flay_model_rest_positions(parsed, positions, 3, &count));
    EXPECT(count == 3 && positions[1].x == 2 && positions[2].y == 2);
}

static void shots_meet_the_callers_pose(void) {
    flay_actor actor;
    flay_impact impact;
    const flay_joint_region override = {"head", FLAY_TORSO};
    OK(flay_character_create(preset, model, &override, 1, &actor));
    flay_transform pose[] = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {5, 0, 0}}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {5, 2, 0}}};
    OK(flay_actor_pose(actor, pose, 2, NULL, 0));
    OK(flay_actor_shoot(actor, &at_board, &pistol, &impact));
    EXPECT(!impact.landed);

    const flay_ray moved = {{5, 1.8f, 3}, {0, 0, -1}};
    OK(flay_actor_shoot(actor, &moved, &(flay_weapon){NULL, 40, 100}, &impact));
    EXPECT(impact.landed && impact.bone_reached && impact.deepest_layer == FLAY_MARROW && impact.spot.region == FLAY_TORSO);
    EXPECT(fabsf(impact.spot.position.y - 1.8f) < 1e-5f && impact.spot.normal.z > 0.99f);

    int32_t head;
    flay_event event;
    flay_vec3 positions[4], normals[4], rest[4];
    size_t count;
    OK(flay_model_find_joint(model, "head", &head));
    OK(flay_step(&actor, 1));
    OK(flay_actor_events(actor, &event, 1, &count));
    EXPECT(count == 1 && event.kind == FLAY_BONE_EXPOSED && event.spot.joint == head);
    OK(flay_actor_vertices(actor, positions, normals, 4, &count));
    OK(flay_model_rest_positions(model, rest, 4, &count));
    EXPECT(positions[2].x == 5.2f && positions[2].y == 2 && normals[2].z > 0.99f && rest[2].x == 0.2f);
}

static void dirty_rectangles_keep_a_copy_current(int32_t texture, size_t capacity) {
    static uint8_t copy[BYTES], piece[BYTES], whole[BYTES];
    flay_actor actor = new_character();
    flay_impact impact;
    flay_rect rects[64];
    size_t count, bytes;
    for (int shot = 0; shot < 4; shot++) {
        for (int i = 0; i < 2; i++) OK(flay_actor_shoot(actor, &(flay_ray){{0, 0.2f + 0.2f * shot + i, 3}, {0, 0, -1}}, &pistol, &impact));
        OK(flay_actor_take_dirty(actor, rects, capacity, &count));
        if (shot == 0) OK(flay_actor_texture(actor, texture, NULL, copy, BYTES, &bytes));
        for (flay_rect *r = rects; r < rects + count; r++) {
            OK(flay_actor_texture(actor, texture, r, piece, BYTES, &bytes));
            for (int y = 0; y < r->height; y++) memcpy(copy + 4 * (SIZE * (r->y + y) + r->x), piece + 4 * r->width * y, 4 * r->width);
        }
    }
    OK(flay_actor_texture(actor, texture, NULL, whole, BYTES, &bytes));
    EXPECT(bytes == BYTES && memcmp(copy, whole, BYTES) == 0);
    if (texture == FLAY_MATERIAL) EXPECT(whole[4 * (SIZE * (int)(impact.spot.uv.v * SIZE) + (int)(impact.spot.uv.u * SIZE)) + 3] == 255);
    OK(flay_actor_take_dirty(actor, rects, capacity, &count));
    EXPECT(count == 0);
}

static void uploads_take_turns(void) {
    flay_actor actors[] = {new_character(), new_character()}, due[2];
    flay_rect all;
    size_t count;
    for (int i = 1; i >= 0; i--) {
        OK(flay_actor_take_dirty(actors[i], &all, 1, &count));
        OK(flay_actor_shoot(actors[i], &at_board, &pistol, NULL));
        OK(flay_step(actors, 2));
    }
    OK(flay_due(actors, 2, due, 1, &count));
    EXPECT(count == 1 && due[0] == actors[1]);
}

static void mask_slots_follow_their_characters(void) {
    flay_masks masks;
    flay_actor first = new_character(), second = new_character();
    int32_t slot;
    float floats[4 * (1 + 2 * 6)];
    size_t count;
    OK(flay_masks_create(1, 6, &masks));
    OK(flay_masks_add(masks, first, &slot));
    FAILS(flay_masks_add(masks, second, &slot), FLAY_FULL, "full");
    FAILS(flay_actor_retune(first, preset_from("{\"format\": 1, \"masks\": {\"per_target\": 7}}")), FLAY_BAD_ARGUMENT, "holds 6");
    OK(flay_actor_shoot(first, &at_board, &pistol, NULL));
    OK(flay_actor_animate(first, NULL, 0, &(flay_transform){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 9}}));
    OK(flay_masks_read(masks, floats, COUNT(floats), &count));
    EXPECT(count == COUNT(floats) && floats[0] == 1 && fabsf(floats[6] - 9) < 1e-5f && floats[8] == 1);
    OK(flay_release(first));
    OK(flay_masks_add(masks, second, &slot));
    OK(flay_masks_read(masks, floats, COUNT(floats), &count));
    EXPECT(slot == 0 && floats[0] == 0);
}

static void *run_alone(void *actor) {
    for (int tick = 0; tick < 60; tick++) OK(flay_step(actor, 1));
    return NULL;
}

static void crowds_threads_and_restored_actors_agree(void) {
    flay_actor together[ACTORS], alone[ACTORS];
    pthread_t threads[ACTORS];
    static uint8_t saved[1 << 20];
    size_t size;
    for (int i = 0; i < ACTORS; i++) {
        together[i] = new_character(), alone[i] = new_character();
        OK(flay_actor_shoot(together[i], &at_board, &pistol, NULL));
        OK(flay_actor_spill(together[i], &(flay_spill){.at_wound = true, .count = 1 + i, .seed = i}));
        OK(flay_step(together, i + 1));
    }
    for (int i = 0; i < ACTORS; i++) {
        OK(flay_actor_save(together[i], saved, sizeof saved, &size));
        OK(flay_actor_restore(alone[i], saved, size));
        pthread_create(&threads[i], NULL, run_alone, &alone[i]);
    }
    for (int tick = 0; tick < 60; tick++) OK(flay_step(together, ACTORS));
    for (int i = 0; i < ACTORS; i++) {
        pthread_join(threads[i], NULL);
        EXPECT(digest_of(together[i]) == digest_of(alone[i]) && digest_of(together[i]) != digest_of(together[(i + 1) % ACTORS]));
    }
}

static void guts_come_as_one_mesh(void) {
    flay_actor actor = new_character();
    size_t vertex_count, index_count, bytes;
    OK(flay_actor_spill(actor, &spill));
    OK(flay_actor_set_colliders(actor, &(flay_capsule){{0, 0, 0}, {0, 0, 1}, 0.3f}, 1));
    run_alone(&actor);
    OK(flay_actor_guts(actor, FLAY_TUBES, 8, NULL, 0, &vertex_count, NULL, 0, &index_count));
    flay_vertex *vertices = malloc(vertex_count * sizeof *vertices);
    uint32_t *indices = malloc(index_count * sizeof *indices), highest = 0;
    OK(flay_actor_guts(actor, FLAY_TUBES, 8, vertices, vertex_count, &vertex_count, indices, index_count, &index_count));
    for (size_t i = 0; i < index_count; i++) highest = indices[i] > highest ? indices[i] : highest;
    flay_vec3 n = vertices[highest].normal;
    EXPECT(index_count > 0 && index_count % 3 == 0 && highest == vertex_count - 1 && fabsf(n.x * n.x + n.y * n.y + n.z * n.z - 1) < 1e-3f);

    uint8_t pixels[4 * 8 * 16];
    OK(flay_preset_guts_texture(preset, FLAY_TUBES, FLAY_ALBEDO, 8, pixels, sizeof pixels, &bytes));
    EXPECT(bytes == sizeof pixels && pixels[0] > pixels[1] && pixels[bytes - 1] == 255);
}

static flay_status news_after_saving(flay_watcher watcher, const char *path, const char *json, flay_preset *version) {
    FILE *file = fopen(path, "w");
    fputs(json, file);
    fclose(file);
    flay_status status;
    for (int frame = 0; (status = flay_watcher_poll(watcher, version)) == FLAY_OK && !*version && frame < 3000; frame++)
        nanosleep(&(struct timespec){0, 10000000}, NULL);
    return status;
}

static void a_saved_change_reaches_a_living_actor(const char *path) {
    flay_watcher watcher;
    flay_preset version;
    flay_actor slab;
    uint8_t texel[4];
    double color[3];
    size_t count;
    OK(flay_watch(path, &watcher));
    OK(flay_watcher_poll(watcher, &version));
    OK(flay_slab_create(version, FLAY_LIMB, &slab));
    FAILS(news_after_saving(watcher, path, "{\"format\": 1, \"fley\": {}}", &version), FLAY_BAD_DATA, "\"flay\"");
    OK(news_after_saving(watcher, path, "{\"format\": 1, \"flay\": {\"skin_color\": [0, 1, 0]}}", &version));
    OK(flay_actor_retune(slab, version));
    OK(flay_actor_texture(slab, FLAY_ALBEDO, &(flay_rect){0, 0, 1, 1}, texel, 4, &count));
    OK(flay_preset_get(version, "flay.skin_color", color, 3, &count));
    EXPECT(texel[0] == 0 && texel[1] == 255 && count == 3 && color[1] == 1);
    OK(flay_release(watcher));
}

int main(int argc, char **argv) {
    preset = preset_from("{\"format\": 1, \"character\": {\"atlas_size\": 256}, \"flay\": {\"normal_map\": true}}");
    OK(flay_model_create(&board, &model));
    flay_model_info info;
    flay_canvas_info canvas;
    uint32_t indices[6];
    flay_uv uvs[6];
    size_t count;
    OK(flay_model_describe(model, &info));
    OK(flay_model_indices(model, indices, 6, &count));
    OK(flay_model_atlas_uvs(model, preset, uvs, 6, &count));
    OK(flay_actor_canvas(new_character(), &canvas));
    EXPECT(info.index_count == count && info.joint_count == 2 && indices[5] == 3 && uvs[5].u > 0 && uvs[5].u < 1);
    EXPECT(canvas.size == SIZE && canvas.has_normal && fabsf(canvas.span_mm - 40.8f) < 1e-3f);

    a_model_comes_from_memory();
    shots_meet_the_callers_pose();
    for (int32_t texture = FLAY_ALBEDO; texture <= FLAY_NORMAL; texture++) dirty_rectangles_keep_a_copy_current(texture, texture ? 64 : 1);
    uploads_take_turns();
    mask_slots_follow_their_characters();
    crowds_threads_and_restored_actors_agree();
    guts_come_as_one_mesh();
    a_saved_change_reaches_a_living_actor(argv[argc - 1]);
    return failures != 0;
}
