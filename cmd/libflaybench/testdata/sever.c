/* A game that cuts off an arm, hands it to its own physics, and tells another machine. */
#include "expect.h"

int main(void) {
    const flay_transform far = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {9, 2, 0}}, stretched = {{2, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
    const flay_aim aim = {sizeof aim, "upper_arm_l", 0.7f, 0, 0, {0, 0, 0}, {0, 0, 0}};
    unsigned char blow[FLAY_BLOW_BYTES];
    flay_preset preset;
    flay_model model;
    flay_actor server, client;
    flay_event events[8];
    flay_piece piece = {.size = sizeof piece};
    flay_vec3 hull[128];
    int32_t index, carried[64];
    uint64_t ours = 0, theirs = 1;
    size_t size, count;

    OK(flay_preset_load("realistic", &preset));
    OK(flay_model_load("mannequin", 1, &model));
    OK(flay_character_create(preset, model, NULL, 0, &server));
    OK(flay_character_create(preset, model, NULL, 0, &client));
    OK(flay_actor_sever(server, NULL, 0, false, &index));
    EXPECT(index == -1);
    FAILS(flay_actor_sever(server, "junk", 4, false, NULL), FLAY_BAD_DATA, "invalid blow");
    OK(flay_actor_aim(server, &aim, blow, sizeof blow, &size));
    OK(flay_actor_sever(server, blow, size, true, &index));

    const flay_aim gone = {sizeof gone, "forearm_l", 0.5f, 0, 0, {0, 0, 0}, {0, 0, 0}};
    OK(flay_actor_aim(server, &gone, blow, sizeof blow, &size));
    EXPECT(size == 0);

    OK(flay_actor_pieces(server, &piece, 1, &count));
    EXPECT(index == 0 && count == 1 && piece.parent == -1 && piece.torn && piece.mass_kg > 1 && piece.mass_kg < 4);
    OK(flay_actor_piece_blow(server, 0, blow, sizeof blow, &size));
    OK(flay_actor_sever(client, blow, size, piece.torn, NULL));
    OK(flay_actor_digest(server, &ours));
    OK(flay_actor_digest(client, &theirs));
    EXPECT(ours == theirs);

    OK(flay_actor_piece_hull(server, 0, hull, 128, &count));
    EXPECT(count >= 4);
    OK(flay_actor_piece_joints(server, 0, carried, 64, &count));
    EXPECT(count >= 3);
    FAILS(flay_actor_piece_hull(server, 1, hull, 128, &count), FLAY_BAD_ARGUMENT, "no piece 1");
    FAILS(flay_actor_place_piece(server, 0, &stretched), FLAY_BAD_ARGUMENT, "scales");
    OK(flay_actor_place_piece(server, 0, &far));
    OK(flay_step(&server, 1));
    OK(flay_actor_events(server, events, 8, &count));
    EXPECT(count == 1 && events[0].kind == FLAY_SEVERED && events[0].index == 0);
    OK(flay_actor_pieces(server, &piece, 1, &count));
    EXPECT(piece.placed && piece.transform.origin.y == 2);

    const flay_ray down = {{piece.center.x + 9, piece.center.y + 3, piece.center.z}, {0, -1, 0}};
    flay_vec3 push;
    OK(flay_actor_struck_piece(server, &index, &push));
    EXPECT(index == -1);
    OK(flay_actor_shoot(server, &down, &pistol, NULL));
    OK(flay_actor_struck_piece(server, &index, &push));
    EXPECT(index == 0 && push.y < 0);
    return failures;
}
