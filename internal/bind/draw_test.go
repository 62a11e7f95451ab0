package bind_test

import (
	"image"
	"maps"
	"slices"
	"testing"

	"github.com/flaybench/flaybench/internal/bind"
	"github.com/flaybench/flaybench/presets"
	"github.com/flaybench/flaybench/sim/draw"
	"github.com/flaybench/flaybench/sim/vec"
)

// engine holds what a game would of one actor's draw list.
type engine struct {
	update bind.Update
	meshes map[int]heldMesh
	tiles  bind.Images
	pool   image.Point
}

type heldMesh struct {
	bind.Mesh
	values map[string][]float32
}

func (e *engine) draw(t *testing.T, s subject) {
	t.Helper()
	u := &e.update
	s.Draw(u)
	if e.meshes == nil {
		e.meshes = map[int]heldMesh{}
	}
	for _, id := range u.Removed {
		delete(e.meshes, int(id))
	}
	for _, m := range u.Meshes {
		if m.Moved && !slices.Equal(e.meshes[m.ID].Indices, m.Indices) {
			t.Fatalf("mesh %d has more than moved", m.ID)
		}
		held := heldMesh{m, map[string][]float32{}}
		held.Indices, held.Joints, held.Sources = slices.Clone(m.Indices), slices.Clone(m.Joints), slices.Clone(m.Sources)
		for _, attribute := range m.Attributes {
			held.values[attribute.Name] = slices.Clone(attribute.Values)
		}
		e.meshes[m.ID] = held
	}
	for _, trim := range u.Trims {
		held := e.meshes[trim.Mesh]
		held.Indices = slices.Clone(trim.Indices)
		e.meshes[trim.Mesh] = held
	}
	if u.Tiles.ID != 0 {
		e.tiles = u.Tiles
	}
	e.pool = u.Pool.Size
}

func (e *engine) triangles(kind draw.Kind) (count int) {
	for _, m := range e.meshes {
		if m.Kind == kind {
			count += len(m.Indices) / 3
		}
	}
	return count
}

// wantSameAsList compares with what a new list says of the actor.
func (e *engine) wantSameAsList(t *testing.T, s subject, when string) {
	t.Helper()
	var u draw.Update
	draw.NewList(s.Actor.Actor).Update(&u)
	want := map[draw.Kind]int{}
	for _, m := range u.Meshes {
		want[m.Kind] += len(m.Indices) / 3
	}
	for _, span := range u.Hidden {
		want[draw.Body] -= span.Count
	}
	for _, kind := range []draw.Kind{draw.Body, draw.Crater, draw.Opaque, draw.Film} {
		if e.triangles(kind) != want[kind] {
			t.Errorf("%s: %d triangles of kind %d, want %d", when, e.triangles(kind), kind, want[kind])
		}
	}
}

func TestAnEngineFollowsAnActorThroughItsLife(t *testing.T) {
	s := newCharacter(t, "human", "mannequin")
	s.Spill(s.strike("belly", "axe").Spill(1, 1))
	var e engine
	digest := s.Digest()
	e.draw(t, s)
	if s.Digest() != digest || e.pool.X == 0 || e.tiles.ID == 0 || e.triangles(draw.Crater) == 0 {
		t.Error("a preset without the per-pixel look is not drawn with it")
	}
	for _, change := range []struct {
		name  string
		apply func()
	}{
		{"shot", func() { s.strike("thigh_l", "rifle") }},
		{"tuned", func() { s.Tune(thinner(must(presets.Load("human")))) }},
		{"cleared", func() { s.Guts().Clear() }},
		{"reset", s.Reset},
	} {
		change.apply()
		s.play(3, 0.01, func() { e.draw(t, s) })
		e.wantSameAsList(t, s, change.name)
	}
}

func TestVerticesAreSkinnedAndMappedAsTheModelsAre(t *testing.T) {
	s, guard := newCharacter(t, "realistic", "guard"), loadModel(t, "guard")
	s.Animate("walk", 0.4, vec.Identity())
	s.strike("head", "rifle")
	s.strike("forearm_l", "axe")
	var e engine
	e.draw(t, s)
	indices := guard.Mesh.Geometry().Indices
	for _, m := range e.meshes {
		if m.Kind > draw.Crater {
			continue
		}
		for vertex := 0; vertex < m.Vertices; vertex += 37 {
			source := m.Sources[vertex]
			shares := [3]float32{1 - source.Second - source.Third, source.Second, source.Third}
			sink := vec3At(m.values["_FLAY_SINK"], vertex).Len()
			off := m.skinned(vertex, e.update.Skin).Sub(s.Mesh().HitAt(int(source.Triangle), shares, s.Pose()).Point).Len()
			if off > 1.1*sink+0.001 {
				t.Fatalf("vertex %d of mesh %d lies %g m off the skin, and sinks by %g", vertex, m.ID, off, sink)
			}
			if guard.Parts[m.Part].UVSets == 0 {
				continue
			}
			uv := vec.Vec2{X: m.values["TEXCOORD_0"][2*vertex], Y: m.values["TEXCOORD_0"][2*vertex+1]}
			for corner, share := range shares {
				uv = uv.Sub(guard.UVSets[0][indices[3*int(source.Triangle)+corner]].Scale(share))
			}
			if uv.Len() > 1e-4 {
				t.Fatalf("the UV of vertex %d of mesh %d is off by %v", vertex, m.ID, uv)
			}
		}
		names, own := slices.Sorted(maps.Keys(m.values)), slices.Sorted(maps.Keys(e.bodyOf(m.Part).values))
		if !slices.Equal(names, own) {
			t.Errorf("a crater has %v, and its part %v", names, own)
		}
	}
	if source := bind.SourceOfPart(guard, 1); source.Primitive < 0 || source.Material < 0 || source.NodeName == "" {
		t.Errorf("part 1 comes from %+v", source)
	}
}

func vec3At(values []float32, i int) vec.Vec3 {
	return vec.Vec3{X: values[3*i], Y: values[3*i+1], Z: values[3*i+2]}
}

func (m heldMesh) skinned(vertex int, skin []vec.Affine) (position vec.Vec3) {
	for slot := 4 * vertex; slot < 4*vertex+4; slot++ {
		position = position.Add(skin[m.Joints[slot]].Point(vec3At(m.values["POSITION"], vertex)).Scale(m.values["WEIGHTS_0"][slot]))
	}
	return position
}

func (e *engine) bodyOf(part int) heldMesh {
	for _, m := range e.meshes {
		if m.Kind == draw.Body && m.Part == part {
			return m
		}
	}
	return heldMesh{}
}

func TestActorsShareTheirBodiesAndTiles(t *testing.T) {
	var engines [2]engine
	for i := range engines {
		s := newCharacter(t, "realistic", "mannequin")
		s.SetDrawOptions(bind.DrawOptions{TileArray: true})
		engines[i].draw(t, s)
	}
	first, second := &engines[0], &engines[1]
	if first.tiles.ID != second.tiles.ID || first.bodyOf(0).Shared != second.bodyOf(0).Shared || first.bodyOf(0).Shared == 0 {
		t.Error("two actors have different numbers for the same things")
	}
}

func TestATileArrayHasOneSize(t *testing.T) {
	preset := must(presets.Load("realistic"))
	preset.Textures.Blood.Color = &presets.Image{Pixels: image.NewNRGBA(image.Rect(0, 0, 512, 512))}
	s := subjectOf(bind.NewSlab(preset, 0))
	s.SetDrawOptions(bind.DrawOptions{TileArray: true})
	var e engine
	e.draw(t, s)
	for i, tile := range e.tiles.All {
		for level := range 10 {
			if size := 512 >> level; tile.Width != 512 || len(tile.Levels[level]) != 4*size*size {
				t.Fatalf("level %d of image %d has %d bytes", level, i, len(tile.Levels[level]))
			}
		}
	}
}

func TestAnEnginesFrameAllocatesNothing(t *testing.T) {
	s := newCharacter(t, "realistic", "mannequin")
	s.Spill(s.strike("belly", "axe").Spill(1, 1))
	var u bind.Update
	frame := func() {
		s.Animate("walk", float32(s.Tick())/60, vec.Identity())
		s.advance(0.01)
		s.Draw(&u)
	}
	for range 200 { // until all has poured out
		frame()
	}
	if allocations := testing.AllocsPerRun(50, frame); allocations != 0 {
		t.Errorf("%g allocations", allocations)
	}
}
