/* cgo has no const. With these names the compiler holds each exported function
 * to its prototype in flaybench.h. */
#ifndef BRIDGE_H
#define BRIDGE_H

#include <string.h>

#include "flaybench.h"

typedef const char const_char;
typedef const void const_void;
typedef const float const_float;
typedef const flay_actor const_actor;
typedef const flay_aim const_aim;
typedef const flay_bone const_bone;
typedef const flay_capsule const_capsule;
typedef const flay_draw_options const_draw_options;
typedef const flay_ground const_ground;
typedef const flay_joint_region const_joint_region;
typedef const flay_mesh const_mesh;
typedef const flay_motion_start const_motion_start;
typedef const flay_part const_part;
typedef const flay_ray const_ray;
typedef const flay_rect const_rect;
typedef const flay_spill const_spill;
typedef const flay_transform const_transform;
typedef const flay_uv const_uv;
typedef const flay_vec3 const_vec3;
typedef const flay_weapon const_weapon;

/* An argument that comes with a count is an ITEM_array. An empty one may point anywhere (Rust's
 * point at 1, 4 or 8), and Go aborts on finding such a pointer on its stack. So Go sees a number;
 * only the file of exports that cgo generates, which defines this macro, sees the pointer. */
#ifdef GO_CGO_EXPORT_PROLOGUE_H
#define ARRAY(item) typedef item *item##_array
#else
#define ARRAY(item) typedef uintptr_t item##_array
#endif

ARRAY(char);
ARRAY(const_actor);
ARRAY(const_bone);
ARRAY(const_capsule);
ARRAY(const_float);
ARRAY(const_joint_region);
ARRAY(const_part);
ARRAY(const_transform);
ARRAY(const_void);
ARRAY(double);
ARRAY(flay_actor);
ARRAY(flay_bind);
ARRAY(flay_event);
ARRAY(flay_joint_info);
ARRAY(flay_landing);
ARRAY(flay_part);
ARRAY(flay_piece);
ARRAY(flay_rect);
ARRAY(flay_uv);
ARRAY(flay_vec3);
ARRAY(flay_vertex);
ARRAY(float);
ARRAY(int32_t);
ARRAY(uint32_t);
ARRAY(void);

#ifdef _WIN32
#define HIDDEN
#else
#define HIDDEN __attribute__((visibility("hidden")))
#endif

enum { MESSAGE_BYTES = 4096 };

/* Returns this thread's message, or NULL if there is no memory for one. */
HIDDEN char *thread_message(void);
/* The same, but never NULL. */
HIDDEN const char *last_message(void);

#endif
