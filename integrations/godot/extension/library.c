/* The entry point, and the class FlaybenchLibrary, whose methods are all static. */
#include <stdlib.h>
#include <string.h>

#include "extension.h"

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

enum { MOST_ARGUMENTS = 8 };

static GDExtensionInterfaceClassdbRegisterExtensionClass5 register_class;
static GDExtensionInterfaceClassdbRegisterExtensionClassMethod register_method;
static GDExtensionInterfaceClassdbUnregisterExtensionClass unregister_class;
static GDExtensionInterfacePrintError print_error;
static godot_text class_name;

static GDExtensionVariantType type_for(char letter) {
    switch (letter) {
    case 'b': return TYPE(BOOL);
    case 'i': return TYPE(INT);
    case 'f': return TYPE(FLOAT);
    case 's': return TYPE(STRING);
    case 'v': return TYPE(VECTOR3);
    case 't': return TYPE(TRANSFORM3D);
    case 'y': return TYPE(PACKED_BYTE_ARRAY);
    case 'a': return TYPE(ARRAY);
    case 'd': return TYPE(DICTIONARY);
    default: return TYPE(CALLABLE);
    }
}

static argument read_argument(char letter, const variant *value) {
    argument a = {.value = value};
    switch (letter) {
    case 'b': a.flag = as_bool(value); break;
    case 'f': a.real = as_float(value); break;
    case 's': a.text = as_text(value); break;
    case 'v': a.vector = as_vec3(value); break;
    case 'y': a.bytes = as_bytes(value, &a.size); break;
    case 'a': a.size = size_of(value); break;
    case 'i':
        a.number = (int32_t)as_int(value);
        a.handle = (flay_handle)as_int(value);
        break;
    default: break;
    }
    return a;
}

static GDExtensionCallError check(const method *m, const GDExtensionConstVariantPtr *values, GDExtensionInt count) {
    int32_t wanted = (int32_t)strlen(m->arguments);
    if (count < wanted) return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, wanted};
    if (count > wanted) return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, wanted};
    for (int32_t i = 0; i < wanted; i++) {
        GDExtensionVariantType type = type_for(m->arguments[i]);
        if (type_of(values[i]) != type) return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i, (int32_t)type};
    }
    return (GDExtensionCallError){GDEXTENSION_CALL_OK, 0, 0};
}

static void dispatch(void *which, GDExtensionClassInstancePtr instance, const GDExtensionConstVariantPtr *values, GDExtensionInt count,
                     GDExtensionVariantPtr result, GDExtensionCallError *error) {
    (void)instance;
    const method *m = which;
    *error = check(m, values, count);
    if (error->error != GDEXTENSION_CALL_OK) return;

    argument in[MOST_ARGUMENTS] = {0};
    for (GDExtensionInt i = 0; i < count; i++) in[i] = read_argument(m->arguments[i], values[i]);
    variant out = of_bool(true);
    if (m->call(in, &out) != FLAY_OK) {
        print_error(flay_last_error(), m->name, "Flaybench", 0, true);
        destroy(out);
        out = of_type(type_for(m->result));
    }
    for (GDExtensionInt i = 0; i < count; i++) free(in[i].text);
    *(variant *)result = out;
}

static void add_methods(GDExtensionClassLibraryPtr library, const method *methods) {
    for (const method *m = methods; m->name; m++) {
        godot_text name = new_name(m->name), empty = {0};
        GDExtensionPropertyInfo result = {.type = type_for(m->result), .name = &empty, .class_name = &empty, .hint_string = &empty};
        /* With VARARG, Godot always calls by variants, so that one function serves all methods. */
        GDExtensionClassMethodInfo info = {
            .name = &name,
            .method_userdata = (void *)m,
            .call_func = dispatch,
            .method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_STATIC | GDEXTENSION_METHOD_FLAG_VARARG,
            .has_return_value = true,
            .return_value_info = &result,
        };
        register_method(library, &class_name, &info);
        destroy_name(name);
    }
}

static void initialize(void *library, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    godot_text parent = new_name("Object");
    GDExtensionClassCreationInfo5 info = {.is_abstract = true, .is_exposed = true};
    class_name = new_name("FlaybenchLibrary");
    register_class(library, &class_name, &parent, &info);
    destroy_name(parent);
    add_methods(library, asset_methods);
    add_methods(library, actor_methods);
    add_methods(library, blow_methods);
    add_methods(library, draw_methods);
}

static void deinitialize(void *library, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    release_update();
    unregister_class(library, &class_name);
    destroy_name(class_name);
}

EXPORTED GDExtensionBool flaybench_godot_init(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library,
                                              GDExtensionInitialization *initialization) {
    register_class = (GDExtensionInterfaceClassdbRegisterExtensionClass5)find("classdb_register_extension_class5");
    register_method = (GDExtensionInterfaceClassdbRegisterExtensionClassMethod)find("classdb_register_extension_class_method");
    unregister_class = (GDExtensionInterfaceClassdbUnregisterExtensionClass)find("classdb_unregister_extension_class");
    print_error = (GDExtensionInterfacePrintError)find("print_error");
    *initialization = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, library, initialize, deinitialize};
    return register_class && register_method && unregister_class && print_error && load_variants(find);
}
