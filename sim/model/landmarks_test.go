package model

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"testing"
)

// editedSpine loads the numbered spine with more keys in the document and in one named node.
func editedSpine(t *testing.T, top, node, keys string) (m *Model, joints map[string]string) {
	t.Helper()
	text, err := os.ReadFile("testdata/cases/numbered-spine.gltf")
	must(err)
	edited := strings.Replace(string(text), "{", "{"+top, 1)
	edited = strings.Replace(edited, fmt.Sprintf("%q", node), fmt.Sprintf("%q%s", node, keys), 1)
	m, joints = mustLoad(t, save(t.TempDir(), "edited.gltf", []byte(edited))), map[string]string{}
	for _, landmark := range m.Mesh.Landmarks() {
		joints[landmark.Name] = m.Mesh.Geometry().Joints[landmark.Joint].Name
	}
	return m, joints
}

func TestFilesNameTheirLandmarks(t *testing.T) {
	const (
		vrm0 = `"extensions": {"VRM": {"humanoid": {"humanBones": [{"bone": "head", "node": 5}, {"bone": "neck", "node": 9999}]}}},`
		vrm1 = `"extensions": {"VRMC_vrm": {"meta": {"allowExcessivelyViolentUsage": true},
			"humanoid": {"humanBones": {"head": {"node": 5}, "neck": {}}}}},`
	)
	for name, c := range map[string]struct{ top, node, keys, landmark, want, warning string }{
		"no word":         {landmark: "head", want: "DEF-spine.006"},
		"VRM 0":           {top: vrm0, landmark: "head", want: "DEF-spine.005"},
		"VRM 1":           {top: vrm1, landmark: "head", want: "DEF-spine.005"},
		"extras over VRM": {vrm1, "DEF-spine.004", `, "extras": {"flaybench_landmark": "Head "}`, "head", "DEF-spine.004", ""},
		"two on a joint":  {"", "DEF-spine.002", `, "extras": {"flaybench_landmark": "chest,belly"}`, "belly", "DEF-spine.002", ""},
		"others' extras":  {"", "DEF-spine.002", `, "extras": [1, "head"]`, "head", "DEF-spine.006", ""},
		"misspelt":        {"", "DEF-spine.004", `, "extras": {"flaybench_landmark": "haed"}`, "head", "DEF-spine.006", `is "head"`},
		"a number":        {"", "DEF-spine.004", `, "extras": {"flaybench_landmark": 1}`, "head", "DEF-spine.006", "malformed"},
	} {
		m, joints := editedSpine(t, c.top, cmp.Or(c.node, "DEF-spine"), c.keys)
		warnings := strings.Join(m.Warnings, "\n")
		if joints[c.landmark] != c.want || !strings.Contains(warnings, c.warning) || (warnings == "") != (c.warning == "") {
			t.Errorf("%s: the %s is %q, want %q; the warnings are %q", name, c.landmark, joints[c.landmark], c.want, warnings)
		}
	}
}
