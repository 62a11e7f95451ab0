package draw

import (
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/anatomy"
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/internal/shade/layout"
	"github.com/flaybench/flaybench/sim/internal/sever"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/vec"
)

// faceMaker gathers the lines of one cut, and closes them.
type faceMaker struct {
	list      *List
	geometry  mesh.Geometry
	restBinds []vec.Affine
	cut       *sever.Cut
	piece     int
	// step is the usual length of the faces' edges, in metres.
	step float32

	stretches []stretch
	all       []*outline
	// boneMM is the radius of the thickest bone in the faces.
	boneMM float32
}

func newFaceMaker(l *List, index int, cut *sever.Cut) *faceMaker {
	const usualStep = 0.008
	f := &faceMaker{list: l, geometry: l.body.model.Geometry(), cut: cut, piece: index + 1}
	f.restBinds = posedBinds(&f.geometry, l.body.model.RestPose())
	f.step = max(min(cut.Radius/7, usualStep), cut.Radius/16)
	return f
}

// rimStep is the longest edge of a rim. A clean one is straight, and needs few points.
func (f *faceMaker) rimStep() float32 { return f.step * (2 - flag(f.cut.Ragged > 0)) }

func (f *faceMaker) appendFaces(patches []*patch) []*patch {
	f.all = f.outlines()
	for _, o := range f.all {
		corners, samples := f.cover(o)
		for i := range samples {
			f.boneMM = max(f.boneMM, -samples[i].BoneMM)
		}
		spreadOrgans(corners, samples)
		stump, piece := f.newFaces(o, corners, samples)
		patches = append(patches, stump, piece)
	}
	return patches
}

// faceSample is what lies at one point of a face.
type faceSample struct {
	anatomy.Sample
	// at is on the surface of the cut, in the rest pose, and height how far that is off the outline's frame.
	at        vec.Vec3
	height    float32
	slip      vec.Vec3
	influence mesh.Influence
	depthMM   float32
	// nearest is a point of the outline, and inset the distance to it.
	nearest int
	inset   float32
}

// cover triangulates an outline, more finely round bones. The samples of its own points come first.
func (f *faceMaker) cover(o *outline) (corners []int32, samples []faceSample) {
	const mostPoints = 4000
	s, rim := f.newFilm(o), int32(len(o.points))
	samples = make([]faceSample, 0, 8*len(o.points))
	for i, p := range o.points {
		samples = append(samples, f.sample(o, faceSample{at: p.drawn, influence: p.influence, nearest: i}))
	}
	tooLong := func(from, to int32) bool {
		length := s.points[from].Sub(s.points[to]).Len()
		return length > finestEdge*f.step && length > f.longestEdge(o, &samples[from], &samples[to], length)
	}
	s.refine(len(o.points)+mostPoints, tooLong, func(around [4]int32) {
		point := int32(len(samples))
		var guesses [4]int
		for i, other := range around {
			guesses[i] = samples[other].nearest
		}
		height := s.add(point, around[:])
		samples = append(samples, f.sample(o, f.place(o, s.points[point], height, guesses)))
	})
	s.relax(rim)
	for point := rim; int(point) < len(samples); point++ {
		height, slip, influence := s.take(point)
		sample := &samples[point]
		sample.at, sample.slip, sample.influence = sample.at.Add(o.normal.Scale(height-sample.height)), slip, influence
	}
	return s.corners, samples
}

// finestEdge is in steps.
const finestEdge = 0.5

// longestEdge is short where an edge meets the outline of a bone or a cavity, which are shaded from its ends.
func (f *faceMaker) longestEdge(o *outline, a, b *faceSample, length float32) float32 {
	meets := func(fromMM, toMM float32) bool { return exact.Abs(fromMM)+exact.Abs(toMM) < 1200*length }
	switch {
	case o.lining:
		return 4 * f.step
	case meets(a.BoneMM, b.BoneMM):
		return max(finestEdge*f.step, f.cut.Radius/24)
	case meets(a.CavityMM, b.CavityMM) || a.Organ != b.Organ && max(a.CavityMM, b.CavityMM) < 0:
		return 1.4 * f.step
	case f.cut.Ragged > 0:
		return 1.7 * f.step
	}
	return 2.4 * f.step
}

// place finds a point within an outline, at a height over its frame.
func (f *faceMaker) place(o *outline, flat vec.Vec2, height float32, guesses [4]int) (s faceSample) {
	s.nearest, s.inset = o.nearest(flat, guesses)
	s.at = o.origin.Add(o.u.Scale(flat.X)).Add(o.v.Scale(flat.Y))
	s.at, s.height = s.at.Add(o.normal.Scale(f.cut.Relief(s.at)+height)), height
	return s
}

// sample adds the tissues to a place.
func (f *faceMaker) sample(o *outline, s faceSample) faceSample {
	const farMM, clothMM = 40, 1.5
	s.Sample, s.depthMM = anatomy.Sample{BoneMM: farMM, CavityMM: farMM, OrganMM: farMM}, -farMM
	if o.lining {
		return s
	}
	// Shells that overlap show the same flesh, so it doesn't matter which is in front.
	for _, other := range f.all[:min(len(f.all), mostDetailed)] {
		if other.lining || other != o && !other.mayHold(s.at) {
			continue
		}
		depth := s.inset
		if other != o || !o.intact {
			depth = other.depthOf(s.at)
		}
		s.depthMM = max(s.depthMM, 1000*depth-clothMM*flag(!other.flesh))
	}
	s.depthMM = min(s.depthMM, 2000*f.cut.Radius)
	if fitted := f.list.anatomy; fitted != nil {
		s.Sample = fitted.Sample(fitted.StackAt(f.cut.Joint, f.cut.Center), s.at, s.depthMM)
	}
	return s
}

// spreadOrgans names the organ in the wall round it too. Otherwise others would show where the codes are blended.
func spreadOrgans(corners []int32, samples []faceSample) {
	const gapMM = 3
	for edge, corner := range corners {
		own, next := &samples[corner], &samples[corners[after(int32(edge))]]
		own.OrganMM = own.CavityMM + gapMM
		if own.CavityMM < 0 && next.CavityMM >= 0 {
			next.Organ = own.Organ
		}
	}
}

// rise returns how far a point stands out of its face, in metres.
func (f *faceMaker) rise(o *outline, s *faceSample) float32 {
	radius := min(f.cut.Radius, 0.06)
	if o.lining {
		return -min(1.5*s.inset, 0.3*radius)
	}
	// Cut muscle draws back from the bone, and bulges.
	bone := exact.Smoothstep(0.3 - s.BoneMM/(750*f.step))
	flesh := 0.06*radius*exact.Smoothstep(s.depthMM/(400*radius)) - 0.1*radius*exact.Smoothstep(-s.CavityMM/16)
	// Shreds of a torn face stand out of both sides.
	flesh += 1.3 * exact.Abs(f.cut.Relief(s.at))
	return exact.Mix(flesh, 0.17*radius+0.7*min(f.cut.Ragged, 0.3*radius), bone) * exact.Smoothstep(s.inset/(0.08*radius))
}

// newFaces returns the two that close an outline.
func (f *faceMaker) newFaces(o *outline, corners []int32, samples []faceSample) (stump, piece *patch) {
	source := o.points[0].source.Triangle
	stump = &patch{part: int(f.list.body.partOf[source]), piece: f.cut.Parent, face: true}
	stump.vertices, stump.triangles = make([]vertex, len(samples)), slices.Repeat([]int32{source}, len(corners)/3)
	stump.indices = make([]uint32, len(corners))
	for i, corner := range corners {
		stump.indices[i] = uint32(corner)
	}
	code := float32(layout.FirstFaceCode + 4*f.list.faceRow(f.piece-1))
	for i := range samples {
		sample, v := &samples[i], &stump.vertices[i]
		rim := o.points[sample.nearest]
		v.anchor, v.source, v.inner = anchor{rim.position, sample.influence}, rim.source, rim.inner || i >= len(o.points)
		v.shared = rim.inner && i < len(o.points)
		v.sink = vec.Vec3{X: sample.BoneMM, Y: sample.CavityMM, Z: sample.OrganMM}.Scale(0.001)
		v.uv = vec.Vec2{X: -code - float32(sample.Organ), Y: sample.depthMM}
	}
	piece = &patch{stump.part, f.piece, true, slices.Clone(stump.vertices), slices.Clone(stump.indices), stump.triangles}
	slices.Reverse(piece.indices)
	f.shape(stump, o, samples, o.normal)
	f.shape(piece, o, samples, o.normal.Neg())
	return stump, piece
}

// shape gives a face its relief and its normals.
func (f *faceMaker) shape(p *patch, o *outline, samples []faceSample, out vec.Vec3) {
	for i := range samples {
		p.vertices[i].drawn = samples[i].at.Add(out.Scale(f.rise(o, &samples[i])))
	}
	for corners := range slices.Chunk(p.indices, 3) {
		a, b, c := &p.vertices[corners[0]], &p.vertices[corners[1]], &p.vertices[corners[2]]
		normal := b.drawn.Sub(a.drawn).Cross(c.drawn.Sub(a.drawn))
		a.restNormal, b.restNormal, c.restNormal = a.restNormal.Add(normal), b.restNormal.Add(normal), c.restNormal.Add(normal)
	}
	for i := range p.vertices {
		v := &p.vertices[i]
		toRest := blendBinds(f.restBinds, &v.influence)
		if i >= len(o.points) {
			toBind, _ := toRest.Inverse()
			v.position = toBind.Point(v.drawn.Add(samples[i].slip)).Sub(f.restMorph(v.source))
		}
		v.rest, v.restNormal = v.drawn.Sub(v.sink), unit(unit(v.restNormal).Add(out.Scale(0.2)))
		v.normal = vec.Vec3{X: toRest.X.Dot(v.restNormal), Y: toRest.Y.Dot(v.restNormal), Z: toRest.Z.Dot(v.restNormal)}.UnitOr(out)
	}
}

// restMorph returns what the morphs add to a point in the rest pose.
func (f *faceMaker) restMorph(source Source) vec.Vec3 {
	var offset [1]vec.Vec3
	one := Mesh{Sources: []Source{source}}
	for i := range f.geometry.Morphs {
		if morph := &f.geometry.Morphs[i]; morph.RestWeight != 0 {
			one.morph(offset[:], &f.geometry, morph, morph.RestWeight)
		}
	}
	return offset[0]
}
