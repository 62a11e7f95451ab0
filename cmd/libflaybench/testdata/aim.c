/* A server and a client in different poses, and what strangers might send. */
#include "expect.h"

static flay_actor server, client;

static void strike_both(const unsigned char *blow, size_t count, const char *name) {
    const flay_weapon weapon = {name, 0, 0};
    flay_impact here, there;
    uint64_t before = 0, ours = 0, theirs = 1;
    OK(flay_actor_wound_digest(server, &before));
    OK(flay_actor_strike(server, blow, count, &weapon, &here));
    OK(flay_actor_strike(client, blow, count, &weapon, &there));
    OK(flay_actor_wound_digest(server, &ours));
    OK(flay_actor_wound_digest(client, &theirs));
    EXPECT(here.landed && ours == theirs && ours != before && there.spot.position.x > here.spot.position.x + 4);
}

int main(void) {
    const flay_transform elsewhere = {{0, 0, -1}, {0, 1, 0}, {1, 0, 0}, {5, 0, 0}};
    const flay_ray chest = {{0, 1.3f, 3}, {0, 0, -1}}, left = {{0.6f, 1.1f, 3}, {0, 0, -1}}, right = {{-0.6f, 1.1f, 3}, {0, 0, -1}};
    flay_aim aim = {sizeof aim, "head", 0.5f, 0, 0, {0, 0, 0}, {0, 0, 0}};
    unsigned char blow[FLAY_BLOW_BYTES];
    size_t count;
    flay_preset preset;
    flay_model model, corrected;
    flay_vec3 facing;
    flay_spot spot;
    int32_t joint, wanted;

    OK(flay_preset_load("realistic", &preset));
    OK(flay_model_load("mannequin", 1, &model));
    OK(flay_model_facing(model, &facing));
    EXPECT(facing.z == 1);
    OK(flay_model_with_landmark(model, "belly", "hips", &corrected));
    OK(flay_model_find_landmark(corrected, "belly", &joint));
    OK(flay_model_find_joint(model, "hips", &wanted));
    EXPECT(joint == wanted);
    FAILS(flay_model_find_landmark(model, "tail", &joint), FLAY_BAD_ARGUMENT, "unknown landmark");

    OK(flay_character_create(preset, model, NULL, 0, &server));
    OK(flay_character_create(preset, model, NULL, 0, &client));
    OK(flay_actor_animate(server, "walk", 0.3f, NULL));
    OK(flay_actor_animate(client, "reach", 1.4f, &elsewhere));
    OK(flay_step(&client, 1));

    OK(flay_actor_locate(server, &aim, &spot));
    EXPECT(spot.region == FLAY_HEAD && spot.position.y > 1.6f && spot.normal.z > 0);
    OK(flay_actor_aim(server, &aim, blow, sizeof blow, &count));
    strike_both(blow, count, "pistol");
    OK(flay_actor_rest_slash(server, &left, &right, blow, sizeof blow, &count));
    strike_both(blow, count, "knife");
    OK(flay_actor_rest_shot(server, &chest, blow, sizeof blow, &count));
    strike_both(blow, count, "rifle");

    FAILS(flay_actor_strike(client, blow, count - 1, &pistol, NULL), FLAY_BAD_DATA, "39 bytes");
    blow[3] = 0xff;
    FAILS(flay_actor_strike(client, blow, count, &pistol, NULL), FLAY_BAD_DATA, "triangle");
    OK(flay_actor_rest_shot(client, &chest, blow, sizeof blow, &count));
    EXPECT(count == 0);
    aim.at = "tail";
    FAILS(flay_actor_aim(server, &aim, blow, sizeof blow, &count), FLAY_BAD_ARGUMENT, "its landmarks are head, neck");
    return failures;
}
