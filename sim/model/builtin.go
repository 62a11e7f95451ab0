package model

import _ "embed"

// The names of the built-in characters stand in for a path. Both are 1.8 m tall, and face +Z with their feet at y = 0.
const (
	// Mannequin is one bare body. It has the clips "walk" (on the spot), "idle"
	// and "reach", in which the right arm passes the torso.
	Mannequin = "mannequin"
	// Guard wears a shirt, trousers, boots and a helmet, and has hair and a
	// sword. He has the clips "idle", "walk" (on the spot) and "death".
	Guard = "guard"
)

// Builtins returns the names of the built-in characters.
func Builtins() []string { return []string{Mannequin, Guard} }

// These are made by tools/sculpt. Digests depend on them, so they never change once released.
var (
	//go:embed mannequin.glb
	mannequinGLB string
	//go:embed guard.glb
	guardGLB string
)

func builtinGLB(name string) (glb string, found bool) {
	glb, found = map[string]string{Mannequin: mannequinGLB, Guard: guardGLB}[name]
	return glb, found
}
