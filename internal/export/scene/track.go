package scene

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/flaybench/flaybench/internal/export/glb"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
	"github.com/flaybench/flaybench/sim/viscera"
)

// track is the bones of one strand, from the key at which it spills. Each node has
// one for the tube. The mesentery, which stretches and doesn't turn, has one more
// at the node and one at its own far edge.
type track struct {
	// parted says which segments have torn by the playhead.
	parted   []bool
	hasSheet bool
	// By key, and then by node.
	centers, edges [][]vec.Vec3
	turns          [][]mgl32.Quat
}

// boneAxis is the way that a bone points before it is turned.
var boneAxis = mgl32.Vec3{0, 1, 0}

func newTrack(atPlayhead *viscera.Strand) track {
	t := track{parted: make([]bool, len(atPlayhead.Nodes())-1)}
	for segment := range t.parted {
		t.parted[segment] = atPlayhead.SegmentTorn(segment)
	}
	return t
}

func (t *track) record(strand *viscera.Strand, sheet *viscera.Mesh) {
	nodes := strand.Nodes()
	centers, edges := slices.Clone(nodes), slices.Clone(nodes)
	for segment, parted := range t.parted {
		// The mesh has a gap here, which stays closed until the segment tears.
		if parted && !strand.SegmentTorn(segment) {
			middle := nodes[segment].Lerp(nodes[segment+1], 0.5)
			centers[segment], centers[segment+1] = middle, middle
		}
	}
	for vertex, along := range sheet.Along {
		if node := int(along); float32(node) == along {
			edges[node] = sheet.Positions[vertex] // each row ends at the edge
		}
	}
	t.hasSheet = len(sheet.Indices) > 0
	t.centers, t.edges, t.turns = append(t.centers, centers), append(t.edges, edges), append(t.turns, t.turnsOf(strand))
}

// turnsOf points each bone along the strand, with no twist against its neighbour.
// The first of a piece has none against the key before.
func (t *track) turnsOf(strand *viscera.Strand) []mgl32.Quat {
	nodes := strand.Nodes()
	turns := slices.Repeat([]mgl32.Quat{mgl32.QuatIdent()}, len(nodes))
	if len(t.turns) > 0 {
		copy(turns, t.turns[len(t.turns)-1])
	}
	for i, before := range turns {
		turn, behind, ahead := before, nodes[i], nodes[i]
		if i > 0 && !strand.SegmentTorn(i-1) {
			turn, behind = turns[i-1], nodes[i-1]
		}
		if i < len(t.parted) && !strand.SegmentTorn(i) {
			ahead = nodes[i+1]
		}
		if way := ahead.Sub(behind); way.Len() > 1e-6 {
			turn = mgl32.QuatBetweenVectors(turn.Rotate(boneAxis), mgl32.Vec3{way.X, way.Y, way.Z}).Mul(turn).Normalize()
		}
		turns[i] = turn
		if turn.Dot(before) < 0 {
			turns[i] = turn.Scale(-1) // the same turn, the short way round
		}
	}
	return turns
}

// addBones binds at the last key, where the mesh is the viewport's.
func (t *track) addBones(file *glb.File, name string, allSeconds []float32) (binds []mesh.Bind, channels []mesh.Channel) {
	root, seconds := file.AddNode(glb.Group(name+" bones", glb.NoParent)), allSeconds[len(allSeconds)-len(t.centers):]
	if seconds[0] > 0 {
		channels = append(channels, mesh.Channel{
			Target: root, Property: mesh.Scale, Interpolation: mesh.Step, Seconds: []float32{0, seconds[0]}, Values: []float32{0, 0, 0, 1, 1, 1},
		})
	}
	addRun := func(kind string, places [][]vec.Vec3, turns [][]mgl32.Quat) {
		for node := range places[0] {
			bone := glb.Group(fmt.Sprint(kind, node), root)
			path, turning := mesh.Channel{Property: mesh.Translation, Seconds: seconds}, mesh.Channel{Property: mesh.Rotation, Seconds: seconds}
			for _, key := range places {
				bone.Translation, path.Values = key[node], appendVec3(path.Values, key[node])
			}
			for _, key := range turns {
				q := key[node]
				bone.Rotation, turning.Values = vec.Quat{X: q.X(), Y: q.Y(), Z: q.Z(), W: q.W}, append(turning.Values, q.X(), q.Y(), q.Z(), q.W)
			}
			path.Target = file.AddNode(bone)
			inverse, _ := vec.Compose(bone.Translation, bone.Rotation, bone.Scale).Inverse() // a turn always has one
			binds, channels = append(binds, mesh.Bind{Joint: path.Target, InverseBind: inverse}), append(channels, path)
			turning.Target = path.Target
			if turns != nil {
				channels = append(channels, turning)
			}
		}
	}
	addRun("node ", t.centers, t.turns)
	if t.hasSheet {
		addRun("hem ", t.centers, nil)
		addRun("edge ", t.edges, nil)
	}
	return binds, channels
}

func tubeInfluences(tube *viscera.Mesh) (influences []mesh.Influence) {
	for _, along := range tube.Along {
		node := uint16(along)
		onwards := along - float32(node)
		influences = append(influences, mesh.Influence{Binds: [4]uint16{node, node + 1}, Weights: [4]float32{1 - onwards, onwards}})
	}
	return influences
}

func (t *track) sheetInfluences(sheet *viscera.Mesh) []mesh.Influence {
	nodes, influences := uint16(len(t.parted)+1), tubeInfluences(sheet)
	var edgeU float32
	for vertex, near := range slices.Backward(influences) {
		if vertex+1 == len(influences) || sheet.Along[vertex+1] != sheet.Along[vertex] {
			edgeU = sheet.UVs[vertex].X
		}
		out, node := sheet.UVs[vertex].X/edgeU, near.Binds[0]
		influences[vertex] = mesh.Influence{
			Binds:   [4]uint16{nodes + node, nodes + node + 1, 2*nodes + node, 2*nodes + node + 1},
			Weights: [4]float32{near.Weights[0] * (1 - out), near.Weights[1] * (1 - out), near.Weights[0] * out, near.Weights[1] * out},
		}
	}
	return influences
}
