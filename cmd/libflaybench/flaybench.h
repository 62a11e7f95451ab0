/* Flaybench: wounds and guts that a preset tunes. C99 or C++. MIT licence.
 *
 * Units    Metres, seconds and +Y up, right-handed, unless a name ends in _mm.
 * Errors   Every call returns a status, and after a failure flay_last_error says why.
 *          A failed call changes nothing. Pointers may be NULL only where it says so.
 * Handles  are numbers that are never reused, and 0 is never one. Give each back with
 *          flay_release, in any order: an actor keeps what it needs of its preset and model.
 * Memory   The library copies what you pass and, but for draw lists, writes into your buffers. A call that
 *          fills a list takes its capacity, in items, and always sets the count: pass NULL
 *          and 0 to ask for the count alone. An empty list may have any pointer. Text is UTF-8.
 * Sizes    Structs without a member called size never change. In the others, set size to the
 *          struct's sizeof before a call, whether it reads or fills the struct; in a list, that
 *          of the first item counts. A program and a library of different ages then work together.
 * Threads  Call from any thread. Use an actor on one thread at a time; a second gets FLAY_BUSY.
 *          All else may be shared. Don't use the library in a child after fork.
 * Loading  Link to it, or load it with dlopen or LoadLibrary. It stays until the process ends.
 * Signals  Your handlers keep working, except for SIGURG, which the library takes. Loading adds
 *          SA_ONSTACK to them, and puts the library ahead of you for SIGSEGV, SIGBUS and SIGPIPE;
 *          it passes on those that aren't its own. A handler that you install later, such as a
 *          crash reporter's, must have SA_ONSTACK. None of this applies to Windows.
 */
#ifndef FLAYBENCH_H
#define FLAYBENCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef uint64_t flay_handle;
typedef flay_handle flay_preset, flay_watcher, flay_model, flay_actor, flay_masks, flay_script;

typedef int32_t flay_status;
enum {
    FLAY_OK = 0,
    FLAY_BAD_ARGUMENT = 1, /* a null pointer, an unknown name or a value out of range */
    FLAY_BAD_DATA = 2,     /* a file, mesh or saved actor cannot be read */
    FLAY_STALE_HANDLE = 3, /* released, never given out, or of another kind */
    FLAY_TOO_SMALL = 4,    /* a buffer is too short; the count says what is needed */
    FLAY_FULL = 5,         /* the mask buffer has no free slot */
    FLAY_BUSY = 6,         /* the actor is in use by another thread, or is listed twice */
    FLAY_INTERNAL = 7      /* a bug in the library; release the actor */
};

/* The message of this thread's latest failure, valid until its next. */
const char *flay_last_error(void);
flay_status flay_release(flay_handle handle);

typedef struct { float u, v; } flay_uv;
typedef struct { float x, y, z; } flay_vec3;
typedef struct { flay_vec3 origin, direction; } flay_ray;
typedef struct { int32_t x, y, width, height; } flay_rect;
typedef struct { flay_vec3 x, y, z, origin; } flay_transform; /* the columns of a 3x4 matrix */

enum { FLAY_LIMB = 0, FLAY_TORSO = 1, FLAY_HEAD = 2 };                                  /* regions */
enum { FLAY_SKIN = 0, FLAY_FAT = 1, FLAY_MUSCLE = 2, FLAY_CORTEX = 3, FLAY_MARROW = 4 }; /* layers */
enum { FLAY_CAVITY = 5 }; /* a deepest layer too, under a preset with fitted anatomy */

/* ---- Presets */

flay_status flay_preset_load(const char *builtin_or_path, flay_preset *preset);
/* A parent or an image that the text names is read from disk, by its path from name_in_messages. */
flay_status flay_preset_parse(const char *name_in_messages, const void *json, size_t size, flay_preset *preset);
/* The same for a game that keeps its files elsewhere. During the call, read is asked for each
 * parent and image, by a path with slashes that is joined to the folder of path. It returns false
 * if there is none. The bytes must last until it is next called, or this call returns. */
typedef bool (*flay_read_file)(void *user, const char *path, const void **data, size_t *size);
flay_status flay_preset_parse_with(const char *path, const void *json, size_t size, flay_read_file read, void *user,
                                   flay_preset *preset);
/* Reads an artist's image by its key, such as "textures.muscle.color": RGBA bytes from the top
 * row down, not premultiplied. Where the preset has none, width, height and count are 0. */
flay_status flay_preset_image(flay_preset preset, const char *key, int32_t *width, int32_t *height, void *pixels,
                              size_t capacity, size_t *count);
/* Reads a parameter by its key, such as "flay.seed": three values for a colour, else one. */
flay_status flay_preset_get(flay_preset preset, const char *key, double *values, size_t capacity, size_t *count);

/* Live reload, of parents and images too.
 * Poll every frame: preset is a new handle if there is a new valid version, and
 * otherwise 0. The first poll gives the file as it was found. A bad version gives
 * FLAY_BAD_DATA once; go on with the preset that you have. */
flay_status flay_watch(const char *path, flay_watcher *watcher);
flay_status flay_watcher_poll(flay_watcher watcher, flay_preset *preset);

/* ---- Models. Make one for each kind of character: its actors share the wound atlas. */

/* A .glb, .gltf or .vrm file, "mannequin" or "guard". scale is metres per unit of the file. */
flay_status flay_model_load(const char *builtin_or_path, float scale, flay_model *model);
/* The contents of such a file, with its buffers and images embedded. They may be freed once this
 * returns. name is only for messages. */
flay_status flay_model_parse(const char *name, const void *bytes, size_t size, float scale, flay_model *model);

typedef struct { uint16_t joints[4]; float weights[4]; } flay_influence; /* weights sum to 1 */
typedef struct {
    const char *name;      /* regions are guessed from names such as "Head" and "Spine" */
    int32_t parent;        /* an earlier joint, or -1 */
    flay_vec3 translation; /* the rest pose, within the parent */
    float rotation[4];     /* x, y, z, w */
    flay_vec3 scale;
    flay_transform inverse_bind;
} flay_joint;
typedef struct {
    size_t vertex_count, index_count, joint_count;
    const flay_vec3 *positions;
    const flay_vec3 *normals;         /* or NULL */
    const flay_influence *influences; /* or NULL for a rigid mesh, which gets one joint, "root" */
    const uint32_t *indices;          /* three per triangle, anticlockwise from outside */
    const flay_joint *joints;
} flay_mesh;
flay_status flay_model_create(const flay_mesh *mesh, flay_model *model);

typedef struct { size_t vertex_count, index_count, joint_count, morph_count, clip_count; } flay_model_info;
flay_status flay_model_describe(flay_model model, flay_model_info *info);
flay_status flay_model_find_joint(flay_model model, const char *name, int32_t *joint);
flay_status flay_model_indices(flay_model model, uint32_t *indices, size_t capacity, size_t *count);
flay_status flay_model_rest_positions(flay_model model, flay_vec3 *positions, size_t capacity, size_t *count);
/* Where to sample the wound textures: one UV per index, not per vertex, with v = 0 in row 0. */
flay_status flay_model_atlas_uvs(flay_model model, flay_preset preset, flay_uv *uvs, size_t capacity, size_t *count);

/* ---- Parts: runs of triangles, each of a kind. Kinds count under atlas version 2; see docs/parts.md. */

enum { FLAY_FLESH = 0, FLAY_CLOTH = 1, FLAY_ARMOR = 2, FLAY_PROP = 3, FLAY_PASSABLE = 4, FLAY_HIDDEN = 5 };
typedef struct { uint32_t size; int32_t first_triangle, triangle_count, kind; } flay_part;
flay_status flay_model_parts(flay_model model, flay_part *parts, size_t capacity, size_t *count);
/* The indices of the parts whose node, mesh or material has a name, in which * stands for any text. */
flay_status flay_model_find_parts(flay_model model, const char *pattern, int32_t *parts, size_t capacity, size_t *count);
/* A new model with other kinds. One from flay_model_create, which is one part of flesh, may also
 * be divided: the parts cover its triangles in order. */
flay_status flay_model_with_parts(flay_model model, const flay_part *parts, size_t count, flay_model *changed);
/* Changes or hides a part of a living actor. Only a part that is flesh, cloth or armor in the
 * model can be made one of those. */
flay_status flay_actor_set_part_kind(flay_actor actor, int32_t part, int32_t kind);
flay_status flay_actor_part_kinds(flay_actor actor, int32_t *kinds, size_t capacity, size_t *count);
/* What the actor's latest blow landed on, or -1 and -1 after a miss. A pick is no blow. */
flay_status flay_actor_struck_part(flay_actor actor, int32_t *part, int32_t *kind);

/* ---- Actors. Each sixtieth of a second: strike and spill, pose, step, read. */

typedef struct { const char *joint; int32_t region; } flay_joint_region; /* children inherit it */
flay_status flay_character_create(flay_preset preset, flay_model model, const flay_joint_region *overrides,
                                  size_t count, flay_actor *actor);
/* A square of UV space. For rays it stands at (0, 1.4, 0) and looks along +Z. */
flay_status flay_slab_create(flay_preset preset, int32_t region, flay_actor *actor);
/* Applies what can change in a living actor; docs/parameters.md lists it. */
flay_status flay_actor_retune(flay_actor actor, flay_preset preset);

/* Poses a character by a looping clip (NULL for the rest pose), placed by root (or NULL). */
flay_status flay_actor_animate(flay_actor actor, const char *clip, float seconds, const flay_transform *root);
/* Or by each joint's transform to world space, without its inverse bind. With no morph
 * weights, morphs are at rest. */
flay_status flay_actor_pose(flay_actor actor, const flay_transform *joints, size_t joint_count,
                            const float *morph_weights, size_t morph_count);
/* The posed mesh, for an engine that doesn't skin it itself. normals may be NULL. */
flay_status flay_actor_vertices(flay_actor actor, flay_vec3 *positions, flay_vec3 *normals, size_t capacity, size_t *count);

/* A weapon of the preset or, if name is NULL, a round crater of the given size. */
typedef struct { const char *name; float radius_mm, depth_mm; } flay_weapon;
typedef struct { flay_vec3 position, normal; flay_uv uv; int32_t joint, region; } flay_spot;
typedef struct {
    flay_spot spot;
    int32_t deepest_layer;
    float depth_mm;
    bool landed, bone_reached; /* bone_reached is true for the first blow to bare it in a region */
} flay_impact;

/* A miss is no failure: see landed. impact may be NULL. */
flay_status flay_actor_shoot(flay_actor actor, const flay_ray *ray, const flay_weapon *weapon, flay_impact *impact);
flay_status flay_actor_slash(flay_actor actor, const flay_ray *from, const flay_ray *to, const flay_weapon *weapon,
                             flay_impact *impact);
/* Finds where a ray would land, and does no harm. Only landed and spot are set. */
flay_status flay_actor_pick(flay_actor actor, const flay_ray *ray, flay_impact *impact);
/* On a slab, by UV. An end, which may be NULL, makes a slash of the hit. */
flay_status flay_actor_hit(flay_actor actor, const flay_uv *uv, const flay_uv *end, const flay_weapon *weapon,
                           flay_impact *impact);
flay_status flay_actor_dig(flay_actor actor, const flay_uv *uv, float radius_uv, float depth_mm, flay_impact *impact);

typedef struct {
    flay_vec3 origin, direction;
    bool at_wound; /* start at the latest wound instead; without one, nothing happens */
    int32_t count;
    uint32_t seed;
    const int32_t *anchor_every; /* one value, one per strand, or none for the preset's */
    size_t anchor_count;
} flay_spill;
flay_status flay_actor_spill(flay_actor actor, const flay_spill *spill);
/* Strands count from 0 in the order spilled. These ignore an index out of range. */
flay_status flay_actor_cut_strand(flay_actor actor, int32_t strand, int32_t segment);
flay_status flay_actor_cut_link(flay_actor actor, int32_t strand, int32_t link);
flay_status flay_actor_grab(flay_actor actor, int32_t strand, int32_t node, const flay_vec3 *pull_to);
flay_status flay_actor_let_go(flay_actor actor);
flay_status flay_actor_clear_guts(flay_actor actor);

/* What guts land on, until the next call. Keep the order as they move. */
typedef struct { flay_vec3 a, b; float radius; } flay_capsule; /* a sphere if a = b */
flay_status flay_actor_set_colliders(flay_actor actor, const flay_capsule *capsules, size_t count);

/* Advances by one tick. Stepping actors together is faster, with the same result. */
flay_status flay_step(const flay_actor *actors, size_t count);

enum { FLAY_BONE_EXPOSED = 0, FLAY_SPILLED = 1, FLAY_LINK_TORN = 2, FLAY_STRAND_TORN = 3, FLAY_SEVERED = 4 };
typedef struct { int32_t kind; flay_spot spot; int32_t strand, index; } flay_event; /* a tear's spot is only a position */
/* What happened in the last step and in the calls that led up to it. */
flay_status flay_actor_events(flay_actor actor, flay_event *events, size_t capacity, size_t *count);
flay_status flay_actor_digest(flay_actor actor, uint64_t *digest);

/* Restore into an actor made from the same preset and model. */
flay_status flay_actor_save(flay_actor actor, void *bytes, size_t capacity, size_t *count);
flay_status flay_actor_restore(flay_actor actor, const void *bytes, size_t count);

/* ---- Motion: see docs/motion.md. */

/* Says that a character's next pose is a jump: a respawn, a snap turn or a cut to another clip.
 * Guts that hang then come along at once, and nothing tears. */
flay_status flay_actor_teleport(flay_actor actor);

/* What guts land on in place of the preset's floor: the plane through point, or a grid of heights
 * above point. Its rows have columns samples, spacing apart, along +X; the next row lies towards +Z. */
typedef struct {
    uint32_t size;
    flay_vec3 point, normal;
    const float *heights; /* none for a plane */
    size_t height_count;
    int32_t columns;
    float spacing;
} flay_ground;
/* It holds until the next call, and is saved with the actor. NULL goes back to the floor. */
flay_status flay_actor_set_ground(flay_actor actor, const flay_ground *ground);

/* A further model that also has the clips of a glTF file. scale is the one that model was loaded with. */
flay_status flay_model_with_clips(flay_model model, const char *path, float scale, flay_model *with_clips);

/* A further model, on whose parts that match a pattern an image paints kinds: black for flesh,
 * white for cloth and blue for armor. An exported model.glb has its masks already. */
flay_status flay_model_with_kind_mask(flay_model model, const char *pattern, const char *path, flay_model *with_mask);

/* For a game without animation of its own, a motion does what a script's target, play and move do.
 * It is no part of a saved actor. Ticks may not go back before its last change. */
typedef flay_handle flay_motion;
typedef struct {
    uint32_t size;
    const char *clip; /* NULL for the rest pose */
    bool once, root_motion, stand;
    flay_vec3 position;
    float yaw_degrees;
    flay_vec3 velocity;
} flay_motion_start;
flay_status flay_motion_create(flay_model model, const flay_motion_start *start, flay_motion *motion);
/* After a play without a fade, or a move, call flay_actor_teleport and follow at the same tick. */
flay_status flay_motion_play(flay_motion motion, int32_t tick, const char *clip, bool loop, int32_t fade_ticks);
flay_status flay_motion_move(flay_motion motion, int32_t tick, const flay_vec3 *position, float yaw_degrees);
/* Where velocity and root motion have taken the body. */
flay_status flay_motion_placement(flay_motion motion, int32_t tick, flay_vec3 *position, float *yaw_degrees);
/* Poses a character of the motion's model. */
flay_status flay_actor_follow(flay_actor actor, flay_motion motion, int32_t tick);

/* ---- Landmarks, and blows that are the same in every pose. See docs/aiming.md. */

/* The level unit vector along which a character faces in its rest pose. */
flay_status flay_model_facing(flay_model model, flay_vec3 *facing);
/* name is head, neck, chest or belly, or upper_arm, forearm, thigh or shin with _l or _r.
 * joint is -1 if the model lacks it. */
flay_status flay_model_find_landmark(flay_model model, const char *name, int32_t *joint);
/* A further model, in which a landmark is the named joint. */
flay_status flay_model_with_landmark(flay_model model, const char *name, const char *joint, flay_model *corrected);

typedef struct {
    uint32_t size;
    const char *at;            /* a landmark or a joint */
    float along;               /* 0 at the part's end nearer the hips, to 1 */
    float around_degrees;      /* 0 at its front */
    float slash_degrees;       /* 0 for a cut square across it */
    flay_vec3 offset, heading; /* as in scripts; usually zero */
} flay_aim;
/* Where an aim leads in the present pose. */
flay_status flay_actor_locate(flay_actor actor, const flay_aim *aim, flay_spot *spot);

/* These do no harm. They name a blow in the rest pose, in at most FLAY_BLOW_BYTES bytes that
 * any machine reads. A miss has none. */
enum { FLAY_BLOW_BYTES = 184 };
flay_status flay_actor_aim(flay_actor actor, const flay_aim *aim, void *blow, size_t capacity, size_t *count);
flay_status flay_actor_rest_shot(flay_actor actor, const flay_ray *ray, void *blow, size_t capacity, size_t *count);
flay_status flay_actor_rest_slash(flay_actor actor, const flay_ray *from, const flay_ray *to, void *blow,
                                  size_t capacity, size_t *count);
/* Lands such a blow. The bytes may come from anyone: bad ones give FLAY_BAD_DATA. */
flay_status flay_actor_strike(flay_actor actor, const void *blow, size_t count, const flay_weapon *weapon,
                              flay_impact *impact);
/* A hash of the wounds alone. Actors of one model and preset that were struck with the same
 * blows agree on it, whatever their poses and ticks. */
flay_status flay_actor_wound_digest(flay_actor actor, uint64_t *digest);

/* ---- Severing: see docs/severing.md. Each new piece is announced by a FLAY_SEVERED event, whose
 * index is the piece's. The draw list holds stumps and pieces. */

/* Cuts right through where such a blow lands. A miss sets piece, which may be NULL, to -1. A cut
 * that can't be made changes nothing, and gives FLAY_BAD_ARGUMENT with the cause. */
flay_status flay_actor_sever(flay_actor actor, const void *blow, size_t count, bool torn, int32_t *piece);
typedef struct {
    uint32_t size;
    int32_t parent;           /* the piece that it was cut from, or -1 for the body */
    int64_t tick;
    int32_t joint;            /* the one that carries the stump */
    float mass_kg;
    flay_vec3 center;         /* of mass, in its own space */
    flay_transform transform; /* from its own space to the world */
    flay_vec3 velocity, spin; /* of and about the centre, in the world */
    bool torn, at_rest, placed;
} flay_piece;
flay_status flay_actor_pieces(flay_actor actor, flay_piece *pieces, size_t capacity, size_t *count);
/* The corners of a convex shape, in its own space. Hull, mass and centre change if it is cut again. */
flay_status flay_actor_piece_hull(flay_actor actor, int32_t piece, flay_vec3 *points, size_t capacity, size_t *count);
/* The joints that went with it, whole or in part. */
flay_status flay_actor_piece_joints(flay_actor actor, int32_t piece, int32_t *joints, size_t capacity, size_t *count);
/* The blow that makes the same cut on another machine, with flay_actor_sever and the piece's torn. */
flay_status flay_actor_piece_blow(flay_actor actor, int32_t piece, void *blow, size_t capacity, size_t *count);
/* The piece that the latest blow struck, or -1, and what that adds to its velocity. */
flay_status flay_actor_struck_piece(flay_actor actor, int32_t *piece, flay_vec3 *push);
/* Hands a piece to your physics: from now on it is where the last call put it. No scale or mirror. */
flay_status flay_actor_place_piece(flay_actor actor, int32_t piece, const flay_transform *transform);

/* ---- Living in an engine: see docs/integration.md. Each frame: pose, strike, advance, draw. */

/* Works out what the characters of a model and preset share, which the first of them would
 * otherwise wait for. Call it at load time, on any thread. */
flay_status flay_model_prepare(flay_model model, flay_preset preset);
/* Makes an actor as it was when new, for reuse. Its draw list goes on. */
flay_status flay_actor_reset(flay_actor actor);
/* flay_actor_retune for all of a preset. Where a living character can't follow, as with a thickness,
 * it is made anew from its script or its latest 256 blows since a restore, and remade (or NULL) is
 * set. It keeps its handle, draw list, pose, guts and part kinds. */
flay_status flay_actor_tune(flay_actor actor, flay_preset preset, bool *remade);
/* flay_step for any frame rate: steps as many ticks as are due, at most 15, with poses between the
 * frames'. flay_actor_events then has those of all the ticks, and draw lists show the time between
 * two. An actor from a playback plays its script without flay_playback_apply, and stops at its end. */
flay_status flay_advance(const flay_actor *actors, size_t count, double seconds);
flay_status flay_actor_tick(flay_actor actor, int64_t *tick);
/* Such as "bone exposed", also for kinds that are newer than this header. Names that the library
 * hands out, here and below, last until the process ends. */
flay_status flay_event_name(int32_t kind, const char **name);

typedef struct {
    uint32_t size;
    int32_t parent;      /* an earlier joint, or -1 */
    int32_t node;        /* its index in the glTF, or -1 */
    const char *name;
    flay_transform rest; /* to the model's space */
} flay_joint_info;
flay_status flay_model_joints(flay_model model, flay_joint_info *joints, size_t capacity, size_t *count);
/* The bones of a standard skinned mesh, which a draw list's joints index. */
typedef struct { int32_t joint; flay_transform inverse_bind; } flay_bind;
flay_status flay_model_binds(flay_model model, flay_bind *binds, size_t capacity, size_t *count);

typedef struct {
    uint32_t size;
    int32_t node, mesh, primitive, material; /* indices in the glTF, or -1 */
    int32_t joint;                           /* its node, which carries it unless it is skinned */
    int32_t first_morph, morph_count;        /* among the weights of a pose */
    const char *node_name, *mesh_name, *material_name;
    bool skinned, bare_skin; /* bare_skin is for flayPoint */
} flay_part_source;
flay_status flay_model_part_source(flay_model model, int32_t part, flay_part_source *source);
flay_status flay_model_morph_name(flay_model model, int32_t part, int32_t morph_of_part, const char **name);

/* A skeleton matches an engine's bones to a model's joints: by name, however the engine has spelt or
 * numbered it, and else by place. A joint without a bone follows its parent. List other nodes too
 * if they move by themselves. Actors of the model may share a skeleton. */
typedef flay_handle flay_skeleton;
typedef struct {
    uint32_t size;
    int32_t parent; /* any other bone, or -1 */
    const char *name;
    flay_transform rest; /* to root's space in the file's default pose; or zero, if it has the file's axes */
} flay_bone;
/* scale is the one that the model was loaded with if root and the bones include it, and else 1. */
flay_status flay_skeleton_create(flay_model model, const flay_bone *bones, size_t count, float scale, flay_skeleton *skeleton);
/* The bone of each joint, or -1. */
flay_status flay_skeleton_matches(flay_skeleton skeleton, int32_t *bones, size_t capacity, size_t *count);
/* root takes the file's scene to world space, and bones each bone. An actor's first such pose is a jump. */
flay_status flay_actor_pose_bones(flay_actor actor, flay_skeleton skeleton, const flay_transform *root,
                                  const flay_transform *bones, size_t bone_count, const float *morph_weights,
                                  size_t morph_count);

/* ---- Flowing blood: see docs/blood.md. The draw list has all of it. Without blood.flow, these give zeros and no landings. */

typedef struct {
    uint32_t size;
    float shed_ml, on_body_ml, in_air_ml, on_ground_ml; /* the first is the sum of the others */
    float ml_per_second, longest_run_mm;
    float pool_mm2, pool_width_mm; /* of all pools, and of the largest */
} flay_blood;
flay_status flay_actor_blood(flay_actor actor, flay_blood *blood);
typedef struct {
    uint32_t size;
    flay_vec3 position, normal, velocity; /* velocity is zero where blood runs off a body that touches the ground */
    float ml, width_mm, length_mm;        /* its stain's length lies along velocity */
} flay_landing;
/* The blood that reached the ground in the last flay_step or flay_advance, for your own decals. */
flay_status flay_actor_landings(flay_actor actor, flay_landing *landings, size_t capacity, size_t *count);

/* ---- The draw list: all that there is to draw of an actor, for flayShade. The first of these calls
 * on an actor switches flay.per_pixel on for it, which changes no digest. */

enum { FLAY_TIER_MASKS = 0, FLAY_TIER_SURFACE = 1, FLAY_TIER_CARVED = 2 };
typedef struct {
    uint32_t size;
    int32_t tier;                             /* carved until this is called */
    int32_t gut_triangles, gut_texture_width; /* 0 for 3000 and 256 */
    bool tile_array;                          /* all tiles get one size, at most 1024, for a texture array */
    bool no_blood;                            /* leaves out flowing blood, as the layers pass does */
} flay_draw_options;
flay_status flay_actor_set_draw_options(flay_actor actor, const flay_draw_options *options);
/* Makes the wounds of a part into holes, as in a cape or a wing. */
flay_status flay_actor_set_holes(flay_actor actor, int32_t part, bool holes);
/* The upload budget. Call it before drawing: of the actors with new wounds, only the limit that
 * have waited longest will send them. */
flay_status flay_ration(const flay_actor *actors, size_t count, int32_t limit);
typedef struct { uint32_t size; size_t state_bytes, mesh_bytes, texture_bytes; } flay_cost;
flay_status flay_actor_cost(flay_actor actor, flay_cost *cost);

/* Pixels are RGBA8, in rows from the top without padding. Levels after the first are mipmaps. */
typedef struct { int32_t width, height; const uint8_t *const *levels; size_t level_count; } flay_image;
/* Actors share images: upload those of an id once. 0 is none. */
typedef struct { uint32_t id; const flay_image *images; size_t count; } flay_images;
typedef struct { flay_rect rect; const uint8_t *pixels; } flay_block;
/* A linear RGBA8 texture. When its size changes, make it anew; while that is 0, it is not read. */
typedef struct { int32_t width, height; const flay_block *blocks; size_t block_count; } flay_writes;
typedef struct { int32_t first, count; } flay_span;
typedef struct { int32_t mesh; const uint32_t *indices; size_t index_count; } flay_trim;
typedef struct { /* apply these in order */
    uint32_t size;
    const int32_t *removed; /* ids of meshes to drop */
    size_t removed_count;
    size_t mesh_count;      /* meshes to add, or to replace by id: see flay_update_mesh */
    const flay_trim *trims; /* new indices, perhaps none, for this actor's use of a body's mesh */
    size_t trim_count;
    const flay_span *hidden; /* the same as all the model's triangles to leave out, if hidden_changed */
    size_t hidden_count;
    bool hidden_changed;
    const flay_transform *skin; /* to world space: each bind's, and then each severed piece's */
    size_t skin_count;
    const float *morph_weights;
    size_t morph_count;
    const float *data; /* all of FLAY_DATA, four floats a row; the number of rows may change */
    size_t row_count;
    flay_span changed_rows;
    flay_images tiles; /* FLAY_TILE, if it has changed: linear, with all mipmaps */
    flay_writes table, pool;
} flay_changes;

enum {
    FLAY_MESH_BODY = 0,   /* one part of the model, in its own material under flayShade */
    FLAY_MESH_CRATER = 1, /* takes the place of some of a part's triangles, and is shaded like them */
    FLAY_MESH_OPAQUE = 2, /* has textures of its own */
    FLAY_MESH_FILM = 3    /* so has this; it has two faces, and is 0.75 opaque where it faces the eye */
};
/* Every mesh has POSITION and NORMAL, a skinned one WEIGHTS_0, and one with textures TEXCOORD_0.
 * A part's have _FLAY_UV, _FLAY_REST, _FLAY_REST_NORMAL and _FLAY_SINK for flayPoint, and all the
 * TEXCOORD_n, COLOR_n, TANGENT and _CUSTOM that the part has in its file. */
typedef struct { const char *name; int32_t components; const float *values; } flay_attribute;
typedef struct { const flay_vec3 *positions, *normals; } flay_morph;   /* offsets; normals may be NULL */
typedef struct { int32_t triangle; float second, third; } flay_source; /* shares of a model triangle's corners */
typedef struct {
    uint32_t size;
    int32_t id, kind;
    int32_t part;    /* -1 for a mesh with textures */
    uint32_t shared; /* not 0 on a body: meshes with one such number are the same, whatever the actor */
    bool moved;      /* only the values of its attributes have changed */
    size_t vertex_count;
    const uint32_t *indices; /* anticlockwise from outside, once in world space */
    size_t index_count;
    const flay_attribute *attributes;
    size_t attribute_count;
    const uint16_t *joints; /* four of skin a vertex, or NULL for a mesh in world space */
    const flay_morph *morphs; /* those of its part */
    size_t morph_count;
    const flay_source *sources; /* where on the model each vertex lies, or NULL */
    flay_images textures;       /* FLAY_ALBEDO (sRGB), FLAY_MATERIAL and FLAY_NORMAL, to repeat */
    int32_t piece;              /* the severed piece that its joints name, or -1; a piece has no morphs */
} flay_draw_mesh;

/* An update is room for changes, and serves any number of actors in turn, on one thread at a time.
 * What its results point to lasts until it or the actor is next drawn, or it is released. */
typedef flay_handle flay_update;
flay_status flay_update_create(flay_update *update);
/* All that has changed since the actor was last drawn. The first call gives everything. */
flay_status flay_actor_draw(flay_actor actor, flay_update update, flay_changes *changes);
flay_status flay_update_mesh(flay_update update, size_t index, flay_draw_mesh *mesh);

/* ---- Drawing by whole textures, without the draw list. They are RGBA8: albedo is sRGB, the others linear. See the shaders. */

enum { FLAY_ALBEDO = 0, FLAY_MATERIAL = 1, FLAY_NORMAL = 2 };
typedef struct { int32_t size; float mm_per_texel, span_mm; bool has_normal; } flay_canvas_info; /* size 0: no atlas */
flay_status flay_actor_canvas(flay_actor actor, flay_canvas_info *info);
/* The upload budget: of these actors, the at most limit whose textures have waited longest. */
flay_status flay_due(const flay_actor *actors, size_t actor_count, flay_actor *due, size_t limit, size_t *count);
/* What has changed since the last call. Rectangles beyond capacity (1 or more) are merged. */
flay_status flay_actor_take_dirty(flay_actor actor, flay_rect *rects, size_t capacity, size_t *count);
/* Copies a rectangle, or all if rect is NULL, in rows without padding. count is in bytes. */
flay_status flay_actor_texture(flay_actor actor, int32_t texture, const flay_rect *rect, void *pixels,
                               size_t capacity, size_t *count);

/* All strands as one mesh in world space: tubes of 3 to 32 sides, or the mesentery's
 * sheets, which have two faces. */
enum { FLAY_TUBES = 0, FLAY_SHEETS = 1 };
typedef struct { flay_vec3 position, normal; flay_uv uv; } flay_vertex;
flay_status flay_actor_guts(flay_actor actor, int32_t part, int32_t sides, flay_vertex *vertices, size_t vertex_capacity,
                            size_t *vertex_count, uint32_t *indices, size_t index_capacity, size_t *index_count);
/* A part's tiling texture, 8 to 2048 wide and twice as high. Roughness is the material's green. */
flay_status flay_preset_guts_texture(flay_preset preset, int32_t part, int32_t texture, int32_t width, void *pixels,
                                     size_t capacity, size_t *count);

/* One buffer holds the sphere masks of all characters, laid out for flayMaskWeights. A character
 * keeps its slot up to date until it is released. count is in floats. */
flay_status flay_masks_create(int32_t slots, int32_t masks_per_slot, flay_masks *masks);
flay_status flay_masks_add(flay_masks masks, flay_actor character, int32_t *slot);
flay_status flay_masks_read(flay_masks masks, float *floats, size_t capacity, size_t *count);

/* ---- Hit scripts, to prove an integration against the workbench: see example/replay.c. */

enum {
    FLAY_CUE_HIT = 0, FLAY_CUE_SHOT = 1, FLAY_CUE_SPILL = 2, FLAY_CUE_CLEAR = 3, FLAY_CUE_CUT_STRAND = 4,
    FLAY_CUE_CUT_LINK = 5, FLAY_CUE_GRAB = 6, FLAY_CUE_RELEASE = 7
};
typedef struct { /* an event of the script, as the arguments of one call above */
    int32_t tick, type;
    bool is_slash, is_dig;
    flay_uv uv, end_uv;
    flay_ray ray, end_ray;
    float radius_uv;
    flay_weapon weapon;
    flay_spill spill;
    int32_t strand, index;
    flay_vec3 pull_to;
} flay_cue;
typedef struct {
    int32_t ticks, slab_region;
    const char *model, *clip; /* either may be NULL; without a model the target is the slab */
    float scale;
    flay_vec3 velocity;
    const flay_joint_region *regions;
    size_t region_count;
    const flay_cue *cues; /* in the order to apply them */
    size_t cue_count;
} flay_script_data;
/* The preset supplies seeds. What data points to lasts until the script is released. A script
 * that uses a key or an event of format 2 or later gives FLAY_BAD_DATA: use a playback. */
flay_status flay_script_load(const char *builtin_or_path, flay_preset preset, flay_script_data *data, flay_script *script);

/* ---- Playback of a script of any format, on actors that you step and draw: see example/playback.c. */

typedef flay_handle flay_playback;
/* Reads the script and its model. */
flay_status flay_playback_open(const char *builtin_or_path, flay_preset preset, flay_playback *playback);
/* The same for a script's text. A model that is not 0 takes the place of the one that it names. */
flay_status flay_playback_parse(const char *name, const void *json, size_t size, flay_preset preset, flay_model model,
                                flay_playback *playback);
typedef struct { uint32_t size; int32_t ticks, event_count; } flay_playback_info;
flay_status flay_playback_describe(flay_playback playback, flay_playback_info *info);
/* A new handle to the script's model, to draw it by, or 0 if the target is the slab. */
flay_status flay_playback_model(flay_playback playback, flay_model *model);
/* The script's target at tick 0. One playback serves any number of actors. */
flay_status flay_playback_create_actor(flay_playback playback, flay_actor *actor);
/* Makes the events of the actor's tick happen, and poses it for the next. Call it once before each step. */
flay_status flay_playback_apply(flay_playback playback, flay_actor actor);

/* These read a key of docs/scripts.md, or "tick" or "type". event counts from 0 in the file's order,
 * or is FLAY_TARGET. A key that is left out gives its fixed default if it has one, and otherwise no
 * numbers and the empty text. A key that the event's type lacks gives FLAY_BAD_ARGUMENT. */
enum { FLAY_TARGET = -1 };
/* A number, a vector or a list of numbers; 0 or 1 for false or true. */
flay_status flay_playback_numbers(flay_playback playback, int32_t event, const char *key, double *values, size_t capacity,
                                  size_t *count);
/* A name as it is, and any other value as JSON. count includes the final NUL. */
flay_status flay_playback_text(flay_playback playback, int32_t event, const char *key, char *text, size_t capacity,
                               size_t *count);

#ifdef __cplusplus
}
#endif
#endif
