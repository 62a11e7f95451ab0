/* Gives a board two parts, and changes them on a living actor. */
#include "expect.h"

/* Counts the rays down the guard's thighs that meet something other than cloth. */
static int bare_spots(flay_preset preset, flay_model model) {
    flay_actor actor;
    int32_t part, kind;
    int spots = 0;
    OK(flay_character_create(preset, model, NULL, 0, &actor));
    for (int step = 0; step < 30; step++) {
        const flay_ray ray = {{step % 2 ? 0.1f : -0.1f, 0.5f + 0.01f * step, 3}, {0, 0, -1}};
        OK(flay_actor_shoot(actor, &ray, &pistol, NULL));
        OK(flay_actor_struck_part(actor, &part, &kind));
        spots += kind != FLAY_CLOTH;
    }
    return spots;
}

static void paint_kinds(void) {
    flay_preset preset = preset_from("{\"format\": 2, \"extends\": \"realistic\"}");
    const char *image = "../../sim/replay/testdata/releases/2/kinds.png";
    flay_model guard, painted;
    OK(flay_model_load("guard", 1, &guard));
    FAILS(flay_model_with_kind_mask(guard, "Kilt", image, &painted), FLAY_BAD_DATA, "Kilt");
    OK(flay_model_with_kind_mask(guard, "Trousers", image, &painted));
    EXPECT(bare_spots(preset, guard) == 0 && bare_spots(preset, painted) > 0);
}

static void name_morphs(void) {
    flay_model model;
    const char *name = "";
    OK(flay_model_load("testdata/morph.gltf", 1, &model));
    OK(flay_model_morph_name(model, 0, 0, &name));
    EXPECT(strcmp(name, "swell") == 0);
    FAILS(flay_model_morph_name(model, 0, 1, &name), FLAY_BAD_ARGUMENT, "morph_of_part");
}

int main(void) {
    flay_preset preset = preset_from("{\"format\": 2, \"character\": {\"atlas_size\": 64, \"atlas_version\": 2}}");
    flay_model whole, model, loaded;
    flay_actor actor;
    flay_impact impact;
    int32_t part, kind, kinds[2];
    size_t count;

    flay_part parts[] = {{sizeof *parts, 0, 1, FLAY_PROP}, {0, 1, 1, FLAY_ARMOR}}, read[2] = {{sizeof *read, 0, 0, 0}};
    OK(flay_model_create(&board, &whole));
    FAILS(flay_model_with_parts(whole, parts, 1, &model), FLAY_BAD_ARGUMENT, "cover 1 triangles of 2");
    OK(flay_model_with_parts(whole, parts, 2, &model));
    OK(flay_model_parts(model, read, 2, &count));
    EXPECT(count == 2 && read[0].kind == FLAY_PROP && read[1].first_triangle == 1 && read[1].triangle_count == 1);

    const flay_ray low = {{0.1f, 0.2f, 3}, {0, 0, -1}};
    OK(flay_character_create(preset, model, NULL, 0, &actor));
    OK(flay_actor_shoot(actor, &low, &pistol, &impact));
    OK(flay_actor_struck_part(actor, &part, &kind));
    EXPECT(impact.landed && impact.depth_mm == 0 && part == 0 && kind == FLAY_PROP);
    OK(flay_actor_shoot(actor, &at_board, &pistol, &impact));
    OK(flay_actor_struck_part(actor, &part, &kind));
    EXPECT(impact.depth_mm > 0 && part == 1 && kind == FLAY_ARMOR);

    OK(flay_actor_set_part_kind(actor, 1, FLAY_HIDDEN));
    OK(flay_actor_shoot(actor, &at_board, &pistol, &impact));
    OK(flay_actor_struck_part(actor, &part, &kind));
    OK(flay_actor_part_kinds(actor, kinds, 2, &count));
    EXPECT(!impact.landed && part == -1 && kinds[0] == FLAY_PROP && kinds[1] == FLAY_HIDDEN);
    FAILS(flay_actor_set_part_kind(actor, 0, FLAY_FLESH), FLAY_BAD_ARGUMENT, "no room in the atlas");
    FAILS(flay_actor_set_part_kind(actor, 2, FLAY_PROP), FLAY_BAD_ARGUMENT, "no part 2");
    FAILS(flay_actor_set_part_kind(actor, 0, 256), FLAY_BAD_ARGUMENT, "kind");

    OK(flay_model_load("mannequin", 1, &loaded));
    OK(flay_model_find_parts(loaded, "mann*", &part, 1, &count));
    EXPECT(count == 1 && part == 0);
    FAILS(flay_model_with_parts(loaded, parts, 2, &model), FLAY_BAD_ARGUMENT, "keeps its 1 parts");
    OK(flay_model_parts(loaded, read, 2, &count));
    read[0].kind = FLAY_CLOTH;
    OK(flay_model_with_parts(loaded, read, 1, &model));
    OK(flay_model_find_parts(model, "mann*", NULL, 0, &count));
    EXPECT(count == 1);
    paint_kinds();
    name_morphs();
    return failures != 0;
}
