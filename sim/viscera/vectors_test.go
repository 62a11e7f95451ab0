package viscera

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/flaybench/flaybench/sim/internal/fnv"
	"github.com/flaybench/flaybench/sim/internal/vectors"
	"github.com/flaybench/flaybench/sim/vec"
)

type goldenSpill struct {
	Origin, Direction vectors.Triple
	Count             int
	Seed              uint32
}

func (g goldenSpill) spill(anchorEvery []int) Spill {
	return Spill{Origin: g.Origin.Vec(), Direction: g.Direction.Vec(), Count: g.Count, Seed: g.Seed, AnchorEvery: anchorEvery}
}

type goldenRun struct {
	Name     string
	Settings struct {
		Substeps, Iterations int
		Gravity, Damping     vectors.Float
		Stretch              vectors.Float `json:"compliance_stretch"`
		Bend                 vectors.Float `json:"compliance_bend"`
		FloorY               vectors.Float `json:"floor_y"`
		MaxStrands           int           `json:"max_strands"`
	}
	Spill       *goldenSpill
	AnchorEvery []int         `json:"anchor_every"`
	TearStrain  vectors.Float `json:"tear_strain"`
	Strands     []struct {
		Strand struct {
			Origin, Direction vectors.Triple
			Segments          int
			RestLength        vectors.Float `json:"rest_len"`
			Radius            vectors.Float
		}
		TearStrain vectors.Float `json:"tear_strain"`
		Anchors    []struct {
			Node  int
			Point vectors.Triple
			Torn  bool
		}
	}
	InitialNodes [][]string `json:"initial_nodes_bits"`
	Checkpoints  []checkpoint
}

type checkpoint struct {
	Tick          int
	Digest        string
	StrandDigests []string   `json:"strand_digests"`
	LinksTorn     int        `json:"links_torn"`
	SegmentsTorn  int        `json:"segments_torn"`
	TornLinks     [][]int    `json:"torn_link_slots"`
	TornSegments  [][]int    `json:"torn_segments"`
	Nodes         [][]string `json:"nodes_bits"`
}

// scenes gives a listed strand a scene of its own, for its own tear strain.
func (g *goldenRun) scenes() (scenes []*Scene) {
	newScene := func(tearStrain vectors.Float) *Scene {
		s, want := DefaultSettings(), g.Settings
		s.Substeps, s.Iterations, s.MaxStrands = want.Substeps, want.Iterations, want.MaxStrands
		s.Gravity, s.Damping, s.FloorY = float32(want.Gravity), float32(want.Damping), float32(want.FloorY)
		s.StretchCompliance, s.BendCompliance = float32(want.Stretch), float32(want.Bend)
		s.TearStrain = float32(tearStrain)
		scenes = append(scenes, NewScene(s))
		return scenes[len(scenes)-1]
	}
	if g.Spill != nil {
		newScene(g.TearStrain).Spill(g.Spill.spill(g.AnchorEvery))
	}
	for _, listed := range g.Strands {
		scene, s := newScene(listed.TearStrain), listed.Strand
		scene.AddStrand(s.Origin.Vec(), s.Direction.Vec(), s.Segments, float32(s.RestLength), float32(s.Radius))
		for i, anchor := range listed.Anchors {
			if scene.AddLink(0, anchor.Node, anchor.Point.Vec()); anchor.Torn {
				scene.CutLink(0, i)
			}
		}
	}
	return scenes
}

func TestGoldenRuns(t *testing.T) {
	for _, run := range vectors.Load[struct{ Cases []goldenRun }](t, "viscera.json").Cases {
		for name, step := range steppers() {
			t.Run(run.Name+"/"+name, func(t *testing.T) {
				scenes, tick := run.scenes(), 0
				checkNodes(t, joined(scenes), run.InitialNodes)
				for _, want := range run.Checkpoints {
					for ; tick < want.Tick; tick++ {
						step(scenes...)
					}
					want.check(t, joined(scenes))
				}
			})
		}
	}
}

func joined(scenes []*Scene) *Scene {
	var all Scene
	for _, scene := range scenes {
		all.strands = append(all.strands, scene.strands...)
	}
	return &all
}

func (want *checkpoint) check(t *testing.T, scene *Scene) {
	t.Helper()
	checkNodes(t, scene, want.Nodes)
	if got := vectors.Digest(scene.Digest()); got != want.Digest {
		t.Fatalf("tick %d: digest %s, want %s", want.Tick, got, want.Digest)
	}
	if got := scene.Stats(); got.LinksTorn != want.LinksTorn || got.SegmentsTorn != want.SegmentsTorn {
		t.Errorf("tick %d: %+v, want %d links and %d segments torn", want.Tick, got, want.LinksTorn, want.SegmentsTorn)
	}
	for i := range scene.Len() {
		strand := scene.Strand(i)
		links := indicesWhere(strand.LinkCount(), func(k int) bool { return strand.Link(k).Torn })
		segments := indicesWhere(maxSegments, strand.SegmentTorn)
		if vectors.Digest(strand.Digest()) != want.StrandDigests[i] ||
			!slices.Equal(links, want.TornLinks[i]) || !slices.Equal(segments, want.TornSegments[i]) {
			t.Errorf("tick %d: strand %d differs, with links %v and segments %v torn", want.Tick, i, links, segments)
		}
	}
}

func indicesWhere(count int, chosen func(int) bool) (indices []int) {
	for i := range count {
		if chosen(i) {
			indices = append(indices, i)
		}
	}
	return indices
}

func checkNodes(t *testing.T, scene *Scene, want [][]string) {
	t.Helper()
	for i := range want {
		var got []string
		for _, node := range scene.Strand(i).Nodes() {
			got = append(got, vectors.Bits(node.X, node.Y, node.Z))
		}
		if !slices.Equal(got, want[i]) {
			t.Fatalf("strand %d has nodes\n%v, want\n%v", i, got, want[i])
		}
	}
}

type spillFile struct {
	Cases []struct {
		Spill      goldenSpill
		MaxStrands int `json:"max_strands"`
		Count      int
		Digest     string
		Nodes      [][]string `json:"nodes_bits"`
	}
	Tubes []struct {
		Nodes                      []string `json:"nodes_bits"`
		Radius                     float32
		TornSegments               []int `json:"torn_segments"`
		Sides, Vertices, Triangles int
		Positions                  string `json:"positions_digest"`
		Normals                    string `json:"normals_digest"`
		UVs                        string `json:"uvs_digest"`
		Indices                    string `json:"indices_digest"`
	}
}

func TestGoldenSpills(t *testing.T) {
	for i, want := range vectors.Load[spillFile](t, "spill.json").Cases {
		settings := DefaultSettings()
		settings.MaxStrands = want.MaxStrands
		scene := NewScene(settings)
		scene.Spill(want.Spill.spill(nil))
		if got := vectors.Digest(scene.Digest()); scene.Len() != want.Count || got != want.Digest {
			t.Fatalf("spill %d: %d strands with digest %s, want %d with %s", i, scene.Len(), got, want.Count, want.Digest)
		}
		checkNodes(t, scene, want.Nodes)
	}
}

func TestGoldenTubes(t *testing.T) {
	var mesh Mesh
	for i, want := range vectors.Load[spillFile](t, "spill.json").Tubes {
		scene := NewScene(DefaultSettings())
		scene.AddStrand(vec.Vec3{}, up, len(want.Nodes)-1, 1, want.Radius)
		for k, bits := range want.Nodes {
			scene.strands[0].nodes[k] = parseNode(t, bits)
		}
		for _, segment := range want.TornSegments {
			scene.CutSegment(0, segment)
		}
		scene.Tube(0, want.Sides, &mesh)
		if len(mesh.Positions) != want.Vertices || len(mesh.Indices) != 3*want.Triangles {
			t.Errorf("tube %d has %d vertices and %d indices", i, len(mesh.Positions), len(mesh.Indices))
		}
		got := [...]string{
			digestOf(mesh.Positions, fnv.Hash.Vec3),
			digestOf(mesh.Normals, fnv.Hash.Vec3),
			digestOf(mesh.UVs, func(h fnv.Hash, uv vec.Vec2) fnv.Hash { return h.Float(uv.X).Float(uv.Y) }),
			digestOf(mesh.Indices, fnv.Hash.Uint32),
		}
		if golden := [...]string{want.Positions, want.Normals, want.UVs, want.Indices}; got != golden {
			t.Errorf("tube %d has digests %v, want %v", i, got, golden)
		}
	}
}

func parseNode(t *testing.T, bits string) vec.Vec3 {
	t.Helper()
	var node vectors.Triple
	for i, word := range strings.Fields(bits) {
		value, err := strconv.ParseUint(word, 16, 32)
		if err != nil {
			t.Fatal(err)
		}
		node[i] = vectors.Float(math.Float32frombits(uint32(value)))
	}
	return node.Vec()
}

func digestOf[T any](items []T, add func(fnv.Hash, T) fnv.Hash) string {
	hash := fnv.Empty
	for _, item := range items {
		hash = add(hash, item)
	}
	return vectors.Digest(hash)
}
