/* Godot's values, through its C interface. */
#include <stdlib.h>
#include <string.h>

#include "extension.h"

static struct {
    GDExtensionInterfaceGetVariantFromTypeConstructor wrapper;
    GDExtensionInterfaceGetVariantGetInternalPtrFunc unwrapper;
    GDExtensionInterfaceVariantConstruct construct;
    GDExtensionInterfaceVariantDestroy destroy;
    GDExtensionInterfaceVariantGetType type_of;
    GDExtensionInterfaceVariantCall call;
    GDExtensionInterfaceVariantGetPtrDestructor destructor;
    GDExtensionInterfaceStringNewWithUtf8Chars new_string;
    GDExtensionInterfaceStringToUtf8Chars read_string;
    GDExtensionInterfaceStringNameNewWithLatin1Chars new_name;
    GDExtensionInterfacePackedByteArrayOperatorIndex byte;
    GDExtensionInterfacePackedByteArrayOperatorIndexConst read_byte;
    GDExtensionInterfaceArrayOperatorIndex item;
    GDExtensionInterfaceArrayOperatorIndexConst read_item;
    GDExtensionInterfaceDictionaryOperatorIndex entry;
} godot;

/* A Transform3D has its basis in rows. */
typedef struct { flay_vec3 rows[3], origin; } godot_transform;

bool load_variants(GDExtensionInterfaceGetProcAddress find) {
    const struct { void *slot; const char *name; } wanted[] = {
        {&godot.wrapper, "get_variant_from_type_constructor"},
        {&godot.unwrapper, "variant_get_ptr_internal_getter"},
        {&godot.construct, "variant_construct"},
        {&godot.destroy, "variant_destroy"},
        {&godot.type_of, "variant_get_type"},
        {&godot.call, "variant_call"},
        {&godot.destructor, "variant_get_ptr_destructor"},
        {&godot.new_string, "string_new_with_utf8_chars"},
        {&godot.read_string, "string_to_utf8_chars"},
        {&godot.new_name, "string_name_new_with_latin1_chars"},
        {&godot.byte, "packed_byte_array_operator_index"},
        {&godot.read_byte, "packed_byte_array_operator_index_const"},
        {&godot.item, "array_operator_index"},
        {&godot.read_item, "array_operator_index_const"},
        {&godot.entry, "dictionary_operator_index"},
    };
    for (size_t i = 0; i < sizeof wanted / sizeof *wanted; i++) {
        GDExtensionInterfaceFunctionPtr function = find(wanted[i].name);
        if (!function) return false;
        memcpy(wanted[i].slot, &function, sizeof function);
    }
    return true;
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count + 1, size);
    if (!memory) abort(); /* as Godot and Go do */
    return memory;
}

godot_text new_name(const char *text) {
    godot_text name;
    godot.new_name(&name, text, false);
    return name;
}

void destroy_name(godot_text name) { godot.destructor(TYPE(STRING_NAME))(&name); }

void destroy(variant value) { godot.destroy(&value); }

GDExtensionVariantType type_of(const variant *value) { return godot.type_of(value); }

variant invoke(const variant *self, const char *method_name, const variant *only_argument) {
    godot_text name = new_name(method_name);
    variant result;
    GDExtensionCallError error;
    GDExtensionConstVariantPtr arguments[] = {only_argument};
    godot.call((variant *)self, &name, arguments, only_argument ? 1 : 0, &result, &error);
    destroy_name(name);
    return result;
}

static variant wrap(GDExtensionVariantType type, void *value) {
    variant wrapped;
    godot.wrapper(type)(&wrapped, value);
    return wrapped;
}

static void *unwrap(const variant *value) { return godot.unwrapper(type_of(value))((variant *)value); }

variant of_type(GDExtensionVariantType type) {
    variant value;
    GDExtensionCallError error;
    godot.construct(type, &value, NULL, 0, &error);
    return value;
}

variant of_bool(bool value) { return wrap(TYPE(BOOL), &value); }
variant of_int(int64_t value) { return wrap(TYPE(INT), &value); }
variant of_float(double value) { return wrap(TYPE(FLOAT), &value); }
variant of_vec3(flay_vec3 value) { return wrap(TYPE(VECTOR3), &value); }

variant of_text(const char *text) {
    godot_text string;
    godot.new_string(&string, text ? text : "");
    variant value = wrap(TYPE(STRING), &string);
    godot.destructor(TYPE(STRING))(&string);
    return value;
}

variant of_transform(const flay_transform *t) {
    godot_transform value = {{{t->x.x, t->y.x, t->z.x}, {t->x.y, t->y.y, t->z.y}, {t->x.z, t->y.z, t->z.z}}, t->origin};
    return wrap(TYPE(TRANSFORM3D), &value);
}

static variant new_list(GDExtensionVariantType type, size_t count) {
    variant list = of_type(type), size = of_int((int64_t)count);
    if (count > 0) invoke(&list, "resize", &size);
    return list;
}

variant new_bytes(size_t size, void **bytes) {
    variant list = new_list(TYPE(PACKED_BYTE_ARRAY), size);
    *bytes = size > 0 ? godot.byte(unwrap(&list), 0) : NULL;
    return list;
}

variant of_bytes(const void *bytes, size_t size) {
    void *copy;
    variant list = new_bytes(size, &copy);
    if (size > 0) memcpy(copy, bytes, size);
    return list;
}

variant new_array(size_t count) { return new_list(TYPE(ARRAY), count); }

static void move_to(variant *place, variant value) {
    destroy(*place);
    *place = value;
}

void set_item(variant *array, size_t index, variant item) { move_to(godot.item(unwrap(array), (GDExtensionInt)index), item); }

void put(variant *dictionary, const char *key, variant value) {
    variant name = of_text(key);
    move_to(godot.entry(unwrap(dictionary), &name), value);
    destroy(name);
}

bool as_bool(const variant *value) { return *(bool *)unwrap(value); }
int64_t as_int(const variant *value) { return *(int64_t *)unwrap(value); }
double as_float(const variant *value) { return *(double *)unwrap(value); }
flay_vec3 as_vec3(const variant *value) { return *(flay_vec3 *)unwrap(value); }

flay_transform as_transform(const variant *value) {
    if (type_of(value) != TYPE(TRANSFORM3D)) return (flay_transform){0};
    const godot_transform *t = unwrap(value);
    const flay_vec3 *r = t->rows;
    return (flay_transform){{r[0].x, r[1].x, r[2].x}, {r[0].y, r[1].y, r[2].y}, {r[0].z, r[1].z, r[2].z}, t->origin};
}

char *as_text(const variant *value) {
    if (type_of(value) != TYPE(STRING)) return allocate(0, 1);
    GDExtensionInt length = godot.read_string(unwrap(value), NULL, 0);
    char *text = allocate((size_t)length, 1);
    godot.read_string(unwrap(value), text, length);
    return text;
}

size_t size_of(const variant *list) {
    variant size = invoke(list, "size", NULL);
    return (size_t)as_int(&size);
}

const void *as_bytes(const variant *value, size_t *size) {
    *size = size_of(value);
    return *size > 0 ? godot.read_byte(unwrap(value), 0) : NULL;
}

const variant *item_of(const variant *array, size_t index) { return godot.read_item(unwrap(array), (GDExtensionInt)index); }
