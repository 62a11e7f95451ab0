/* What an engine's add-on asks of the library, on a mesh made from arrays. */
#include "expect.h"

static const flay_transform identity = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};

static void test_skeleton(flay_model model, flay_actor actor) {
    flay_joint_info listed[2] = {{.size = sizeof *listed}};
    flay_bind binds[2];
    size_t count;
    OK(flay_model_joints(model, listed, 2, &count));
    OK(flay_model_binds(model, binds, 2, &count));
    EXPECT(!strcmp(listed[1].name, "head") && listed[1].parent == 0 && listed[1].rest.origin.y == 2 && listed[1].node == -1);
    EXPECT(binds[1].joint == 1 && binds[1].inverse_bind.origin.y == -2);

    flay_bone bone = {.size = sizeof bone, .parent = -1, .name = "rig:Hips"};
    flay_skeleton skeleton;
    int32_t matches[2];
    OK(flay_skeleton_create(model, &bone, 1, 1, &skeleton));
    OK(flay_skeleton_matches(skeleton, matches, 2, &count));
    EXPECT(matches[0] == 0 && matches[1] == -1);
    flay_transform moved = identity;
    flay_impact impact;
    moved.origin.z = 0.5f;
    OK(flay_actor_pose_bones(actor, skeleton, &identity, &moved, 1, NULL, 0));
    OK(flay_actor_shoot(actor, &at_board, &pistol, &impact));
    EXPECT(impact.landed && fabsf(impact.spot.position.z - 0.5f) < 1e-5f);
    FAILS(flay_actor_pose_bones(actor, skeleton, &identity, NULL, 0, NULL, 0), FLAY_BAD_ARGUMENT, "0 transforms for 1 bones");
    FAILS(flay_skeleton_create(model, &bone, 1, 0, &skeleton), FLAY_BAD_ARGUMENT, "scale");
}

static void test_drawing(flay_actor actor) {
    flay_update update;
    flay_changes changes = {0};
    flay_draw_mesh mesh = {.size = sizeof mesh};
    flay_cost cost = {.size = sizeof cost};
    OK(flay_update_create(&update));
    FAILS(flay_actor_draw(actor, update, &changes), FLAY_BAD_ARGUMENT, "sizeof");
    changes.size = sizeof changes;
    OK(flay_actor_reset(actor));
    OK(flay_actor_draw(actor, update, &changes));
    EXPECT(changes.mesh_count == 1 && changes.tiles.id && changes.pool.block_count == 0);
    EXPECT(changes.skin_count == 2 && changes.skin[1].origin.y == 0 && changes.skin[1].y.y == 1);
    OK(flay_update_mesh(update, 0, &mesh));
    EXPECT(mesh.kind == FLAY_MESH_BODY && mesh.shared && mesh.joints && mesh.index_count == 6);
    EXPECT(!strcmp(mesh.attributes[0].name, "POSITION") && mesh.attributes[0].components == 3);
    FAILS(flay_update_mesh(update, 1, &mesh), FLAY_BAD_ARGUMENT, "index");

    OK(flay_actor_shoot(actor, &at_board, &pistol, NULL));
    OK(flay_ration(&actor, 1, 0));
    OK(flay_actor_draw(actor, update, &changes));
    EXPECT(changes.mesh_count == 0 && changes.pool.block_count == 0);
    OK(flay_actor_draw(actor, update, &changes));
    EXPECT(changes.pool.block_count > 0 && changes.trim_count == 1 && changes.trims[0].mesh == mesh.id && !changes.tiles.id);
    EXPECT(changes.hidden_changed && changes.trims[0].index_count == 6 - 3 * (size_t)changes.hidden[0].count);
    OK(flay_actor_cost(actor, &cost));
    EXPECT(cost.mesh_bytes > 0 && cost.texture_bytes > 0);

    bool remade;
    OK(flay_actor_tune(actor, preset_from("{\"format\": 1, \"layers\": {\"head\": {\"fat_mm\": 9}}}"), &remade));
    OK(flay_actor_draw(actor, update, &changes));
    EXPECT(remade && changes.removed_count == 2 && changes.mesh_count == 2 && changes.pool.block_count > 0);

    OK(flay_actor_reset(actor));
    OK(flay_actor_draw(actor, update, &changes));
    EXPECT(changes.removed_count == 1 && changes.trim_count == 1 && changes.trims[0].index_count == 6);
    flay_draw_options options = {.size = sizeof options, .tier = 3};
    FAILS(flay_actor_set_draw_options(actor, &options), FLAY_BAD_ARGUMENT, "tier");
    FAILS(flay_actor_set_holes(actor, 1, true), FLAY_BAD_ARGUMENT, "part");
    OK(flay_release(update));
}

static void test_script_from_memory(flay_preset preset, flay_model model) {
    const char *text = "{\"format\": 1, \"ticks\": 4, \"target\": {\"model\": \"res://board.glb\"}, \"events\": ["
                       "{\"tick\": 1, \"type\": \"shot\", \"from\": [0, 1.8, 3], \"direction\": [0, 0, -1], \"weapon\": \"rifle\"}]}";
    flay_playback playback;
    flay_actor actor;
    flay_event event;
    size_t count;
    int64_t tick;
    const char *name;
    FAILS(flay_playback_parse("test", text, strlen(text), preset, 0, &playback), FLAY_BAD_DATA, "board.glb");
    OK(flay_playback_parse("test", text, strlen(text), preset, model, &playback));
    OK(flay_playback_create_actor(playback, &actor));
    OK(flay_advance(&actor, 1, 0.2));
    OK(flay_actor_tick(actor, &tick));
    OK(flay_actor_events(actor, &event, 1, &count));
    OK(flay_event_name(event.kind, &name));
    EXPECT(tick == 4 && count == 1 && !strcmp(name, "bone exposed"));
}

int main(void) {
    flay_preset preset = preset_from("{\"format\": 1}");
    flay_model model;
    flay_actor actor;
    OK(flay_model_create(&board, &model));
    OK(flay_model_prepare(model, preset));
    OK(flay_character_create(preset, model, NULL, 0, &actor));
    test_skeleton(model, actor);
    test_drawing(actor);
    test_script_from_memory(preset, model);
    return failures;
}
