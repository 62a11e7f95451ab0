//go:build cgo && !android

package ui

/*
#cgo LDFLAGS: -Wl,--wrap=xkb_state_key_get_one_sym -lxkbcommon

#include <stdatomic.h>
#include <xkbcommon/xkbcommon.h>

static atomic_int typing;

static void set_typing(int on) { typing = on; }

// The letters of an English keyboard, by key code.
static const char latin[] = {
	[24] = 'q', 'w', 'e', 'r', 't', 'y', 'u', 'i', 'o', 'p', '[', ']',
	[38] = 'a', 's', 'd', 'f', 'g', 'h', 'j', 'k', 'l',
	[52] = 'z', 'x', 'c', 'v', 'b', 'n', 'm',
};

xkb_keysym_t __real_xkb_state_key_get_one_sym(struct xkb_state *state, xkb_keycode_t code);

// Gio drops the keys of other alphabets, on X11 and Wayland alike, and has no hook for them.
// So the linker sends its question here, and a shortcut gets the Latin letter of the same key.
xkb_keysym_t __wrap_xkb_state_key_get_one_sym(struct xkb_state *state, xkb_keycode_t code) {
	const uint32_t first_greek = 0x370;
	xkb_keysym_t symbol = __real_xkb_state_key_get_one_sym(state, code);
	int shortcut = !typing || xkb_state_mod_name_is_active(state, XKB_MOD_NAME_CTRL, XKB_STATE_MODS_EFFECTIVE) > 0;
	if (shortcut && code < sizeof latin && latin[code] && xkb_keysym_to_utf32(symbol) >= first_greek) {
		return latin[code];
	}
	return symbol;
}
*/
import "C"

// noteTyping leaves plain letters as they are while a text field has the keyboard.
func noteTyping(typing bool) {
	var on C.int
	if typing {
		on = 1
	}
	C.set_typing(on)
}

func routeQuit() {}
