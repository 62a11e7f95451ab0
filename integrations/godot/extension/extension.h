/* The GDExtension passes values between Godot and libflaybench, and decides nothing.
 * Its one class, FlaybenchLibrary, serves the add-on's scripts on the main thread. */
#ifndef FLAYBENCH_EXTENSION_H
#define FLAYBENCH_EXTENSION_H

#include <flaybench.h>
#include <gdextension_interface.h>

#define TYPE(name) GDEXTENSION_VARIANT_TYPE_##name

/* ---- variant.c. Whoever gets a variant by value owns it, and passes it on or destroys it. */

/* As a single-precision build has it. All zeros is null. */
typedef struct { uint64_t opaque[3]; } variant;
typedef struct { void *opaque; } godot_text; /* a String or a StringName */

/* Returns false if this Godot lacks a function. */
bool load_variants(GDExtensionInterfaceGetProcAddress find);
godot_text new_name(const char *text);
void destroy_name(godot_text name);
void destroy(variant value);
GDExtensionVariantType type_of(const variant *value);

variant of_type(GDExtensionVariantType type);
variant of_bool(bool value);
variant of_int(int64_t value);
variant of_float(double value);
variant of_text(const char *text);
variant of_vec3(flay_vec3 value);
variant of_transform(const flay_transform *value);
variant of_bytes(const void *bytes, size_t size);
/* Makes a PackedByteArray, to be filled. */
variant new_bytes(size_t size, void **bytes);
variant new_array(size_t count);
void set_item(variant *array, size_t index, variant item);
void put(variant *dictionary, const char *key, variant value);

bool as_bool(const variant *value);
int64_t as_int(const variant *value);
double as_float(const variant *value);
flay_vec3 as_vec3(const variant *value);
flay_transform as_transform(const variant *value);
/* Free the result. */
char *as_text(const variant *value);
const void *as_bytes(const variant *value, size_t *size);
size_t size_of(const variant *list);
const variant *item_of(const variant *array, size_t index);
/* argument may be NULL. */
variant invoke(const variant *self, const char *method, const variant *argument);

/* calloc that never gives NULL. */
void *allocate(size_t count, size_t size);

/* ---- The methods. */

/* An argument has the members that suit its letter in the method's signature. */
typedef struct {
    const variant *value;
    bool flag;          /* b */
    int32_t number;     /* i */
    flay_handle handle; /* i */
    double real;        /* f */
    char *text;         /* s */
    flay_vec3 vector;   /* v */
    const void *bytes;  /* y, a PackedByteArray */
    size_t size;        /* y, and a, an Array */
} argument;

typedef struct {
    const char *name;
    /* Letters for the arguments and the result; also t for Transform3D, d for Dictionary and c for Callable.
     * A failed call gives the result's zero value, so one without a result has b, for success. */
    const char *arguments;
    char result;
    flay_status (*call)(const argument *in, variant *out);
} method;

/* Returns from a method if a call of the library fails. */
#define TRY(call) \
    do { \
        flay_status tried = (call); \
        if (tried != FLAY_OK) return tried; \
    } while (0)

/* Each ends with a method that has no name. */
extern const method asset_methods[], actor_methods[], blow_methods[], draw_methods[];

variant of_spot(const flay_spot *spot);

/* Forgets what was last drawn, whose memory may have gone with a handle. */
void forget_changes(void);
void release_update(void);

#endif
