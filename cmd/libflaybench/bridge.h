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
typedef const flay_capsule const_capsule;
typedef const flay_joint_region const_joint_region;
typedef const flay_mesh const_mesh;
typedef const flay_ray const_ray;
typedef const flay_rect const_rect;
typedef const flay_spill const_spill;
typedef const flay_transform const_transform;
typedef const flay_uv const_uv;
typedef const flay_vec3 const_vec3;
typedef const flay_weapon const_weapon;

enum { MESSAGE_BYTES = 4096 };

/* Returns this thread's message. It is internal, and hidden from callers. */
#ifndef _WIN32
__attribute__((visibility("hidden")))
#endif
char *thread_message(void);

#endif
