package main

/*
#include "bridge.h"

typedef struct { uintptr_t data; size_t size; bool found; } host_file;

// Addresses cross as numbers, since neither the host's user value nor an empty file's data need point anywhere.
static inline host_file read_host_file(flay_read_file read, uintptr_t user, const char *path) {
    const void *data = NULL;
    size_t size = 0;
    bool found = read((void *)user, path, &data, &size);
    return (host_file){(uintptr_t)data, size, found};
}
*/
import "C"

import (
	"bytes"
	"fmt"
	"unsafe"

	"github.com/flaybench/flaybench/internal/bind"
	"github.com/flaybench/flaybench/presets"
)

//export flay_preset_parse_with
func flay_preset_parse_with(
	path *C.const_char, json C.const_void_array, size C.size_t, read C.flay_read_file, user C.void_array, out *C.flay_preset,
) C.flay_status {
	return create(out, func() bind.Handle {
		if read == nil {
			bind.Fail(bind.BadArgument, "read is NULL")
		}
		// The host may reuse the buffer that holds json for the next file.
		text := bytes.Clone(list[byte](json, size, "json"))
		return register(presets.ParseWith(pathOf(path), text, func(linked string) ([]byte, error) {
			name := append([]byte(linked), 0)
			file := C.read_host_file(read, user, (*C.char)(unsafe.Pointer(&name[0])))
			if !file.found {
				return nil, fmt.Errorf("%s: the game has no such file", linked)
			}
			return bytes.Clone(list[byte](file.data, file.size, "the file's data")), nil
		}))
	})
}

//export flay_preset_image
func flay_preset_image(
	preset C.flay_preset, key *C.const_char, width, height *C.int32_t, pixels C.void_array, capacity C.size_t, count *C.size_t,
) C.flay_status {
	return call(func() {
		image := bind.PresetImage(presetOf(preset), text(need(key, "key")))
		*need(width, "width"), *need(height, "height") = C.int32_t(image.Rect.Dx()), C.int32_t(image.Rect.Dy())
		give(image.Pix, pixels, capacity, count)
	})
}
