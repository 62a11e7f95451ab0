package modelfile

import (
	"strings"
	"testing"
)

func TestAdviceGoesByContentsAndThenByName(t *testing.T) {
	for _, test := range []struct{ path, head, want string }{
		{"hero.OBJ", "v 0 0 0", "assimp export IN.obj"},
		{"hero.glb", "Kaydara FBX Binary", "assimp export IN.fbx"},
		{"hero", "; FBX 7.4.0 project file", "assimp export IN.fbx"},
		{"hero.blend", "BLENDER", "File > Export"},
		{"hero.obj", "glTF", ""},
		{"hero.obj", "\ufeff\r\n{", ""},
		{"hero.json", "", ""},
	} {
		got := Advice(test.path, []byte(test.head))
		if !strings.Contains(got, test.want) || (got == "") != (test.want == "") || strings.Contains(got, "\n") {
			t.Errorf("%s: the advice is %q, want %q", test.path, got, test.want)
		}
	}
}
