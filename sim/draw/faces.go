package draw

import (
	"cmp"
	"slices"

	"github.com/flaybench/flaybench/internal/kernel/anatomy"
	"github.com/flaybench/flaybench/internal/shade/layout"
	"github.com/flaybench/flaybench/sim/internal/sever"
	"github.com/flaybench/flaybench/sim/mesh"
	"github.com/flaybench/flaybench/sim/tissue"
	"github.com/flaybench/flaybench/sim/vec"
)

// faceMaker gathers the lines of one cut, and closes them.
type faceMaker struct {
	list      *List
	geometry  mesh.Geometry
	restBinds []vec.Affine
	cut       *sever.Cut
	piece     int
	u, v      vec.Vec3
	// step is the length of the faces' edges, in metres.
	step float32

	stretches [][]rimPoint
	all       []*outline
	// boneMM is the radius of the thickest bone in the faces.
	boneMM float32
}

func newFaceMaker(l *List, index int, cut *sever.Cut) *faceMaker {
	const usualStep = 0.008
	f := &faceMaker{list: l, geometry: l.body.model.Geometry(), cut: cut, piece: index + 1}
	f.restBinds = posedBinds(&f.geometry, l.body.model.RestPose())
	f.u, f.v = cut.Normal.Frame()
	f.step = max(min(cut.Radius/7, usualStep), cut.Radius/16)
	return f
}

func (f *faceMaker) flatten(point vec.Vec3) vec.Vec2 {
	offset := point.Sub(f.cut.Origin)
	return vec.Vec2{X: offset.Dot(f.u), Y: offset.Dot(f.v)}
}

func (f *faceMaker) addRim(rim []vertex, on *Mesh) {
	kind := f.list.actor.PartKind(on.Part)
	if !kind.Woundable() {
		return
	}
	stretch := make([]rimPoint, len(rim))
	for i := range rim {
		stretch[i] = rimPoint{rim[i], kind, on.Face}
	}
	f.stretches = append(f.stretches, stretch)
}

func (f *faceMaker) appendFaces(meshes []*Mesh) []*Mesh {
	// A mesh of lace gets faces for its largest outlines.
	const mostFaces = 32
	f.all = f.outlines()
	slices.SortStableFunc(f.all, func(a, b *outline) int { return cmp.Compare(b.area, a.area) })
	f.all = f.all[:min(len(f.all), mostFaces)]
	for _, o := range f.all {
		s, samples := f.cover(o)
		for i := range samples {
			f.boneMM = max(f.boneMM, -samples[i].BoneMM)
		}
		meshes = append(meshes, f.newFace(o, s, samples, 1), f.newFace(o, s, samples, -1))
	}
	return meshes
}

// faceSample is what lies at one point of a face.
type faceSample struct {
	anatomy.Sample
	// at is on the surface of the cut, in the rest pose.
	at      vec.Vec3
	depthMM float32
	// nearest is a point of the outline, and inset the distance to it.
	nearest int
	inset   float32
}

// cover triangulates an outline, more finely round bones.
func (f *faceMaker) cover(o *outline) (*sheet, []faceSample) {
	const mostPoints = 4000
	s := newSheet(slices.Clone(o.flat))
	var samples []faceSample
	for i := range o.points {
		samples = append(samples, f.sample(o, o.flat[i], i))
	}
	s.refine(len(o.points)+mostPoints, func(from, to int32) bool {
		step, a, b := 1.3*f.step, &samples[from], &samples[to]
		switch {
		case o.lining:
			step *= 3
		case min(abs(a.BoneMM), abs(b.BoneMM)) < 350*f.step:
			step *= 0.33
		case min(abs(a.CavityMM), abs(b.CavityMM)) < 400*f.step:
			step *= 0.6
		}
		return s.points[from].Sub(s.points[to]).Len() > step
	}, func() { samples = append(samples, f.sample(o, s.points[len(samples)], -1)) })
	return s, samples
}

// sample takes the number of a point of the outline, or −1.
func (f *faceMaker) sample(o *outline, flat vec.Vec2, onRim int) faceSample {
	const farMM, clothMM = 40, 1.5
	s := faceSample{Sample: anatomy.Sample{BoneMM: farMM, CavityMM: farMM, OrganMM: farMM}, nearest: onRim, depthMM: -farMM}
	if onRim >= 0 {
		s.at = o.points[onRim].drawn()
	} else {
		for i, corner := range o.flat {
			if away := corner.Sub(flat); s.nearest < 0 || away.Dot(away) < s.inset {
				s.nearest, s.inset = i, away.Dot(away)
			}
		}
		s.inset = sqrt(s.inset)
		s.at = f.cut.Origin.Add(f.u.Scale(flat.X)).Add(f.v.Scale(flat.Y))
		// The rim leaves the surface where a crater has sunk it.
		rim := o.points[s.nearest].drawn()
		astray := rim.Sub(f.cut.Origin).Dot(f.cut.Normal) - f.cut.Relief(rim)
		s.at = s.at.Add(f.cut.Normal.Scale(f.cut.Relief(s.at) + astray*(1-ease(s.inset/(0.4*f.cut.Radius)))))
	}
	if o.lining {
		return s
	}
	// Shells that overlap show the same flesh, so it doesn't matter which is in front.
	for _, other := range f.all {
		if !other.lining {
			s.depthMM = max(s.depthMM, 1000*insideBy(flat, other.skin, other.points)-clothMM*flag(!other.flesh))
		}
	}
	s.depthMM = min(s.depthMM, 2000*f.cut.Radius)
	if fitted := f.list.anatomy; fitted != nil {
		s.Sample = fitted.Sample(fitted.StackAt(f.cut.Joint, f.cut.Center), s.at, s.depthMM)
	}
	return s
}

// rise returns how far a point stands out of its face, in metres.
func (f *faceMaker) rise(o *outline, s *faceSample) float32 {
	radius := min(f.cut.Radius, 0.06)
	if o.lining {
		return -min(1.5*s.inset, 0.3*radius)
	}
	// Cut muscle draws back from the bone, and bulges.
	bone := ease(0.3 - s.BoneMM/(750*f.step))
	flesh := 0.06*radius*ease(s.depthMM/(400*radius)) - 0.1*radius*ease(-s.CavityMM/16)
	return mix(flesh, 0.17*radius+0.7*min(f.cut.Ragged, 0.3*radius), bone) * ease(s.inset/(0.08*radius))
}

// newFace returns that of the stump for a side of 1, and that of the piece for −1.
func (f *faceMaker) newFace(o *outline, s *sheet, samples []faceSample, side float32) *Mesh {
	m, out := &Mesh{Kind: Crater, Face: true, Piece: f.cut.Parent}, f.cut.Normal.Scale(side)
	for corners := range slices.Chunk(s.corners, 3) {
		m.Indices = append(m.Indices, uint32(corners[0]), uint32(corners[1]), uint32(corners[2]))
	}
	if side < 0 {
		m.Piece = f.piece
		slices.Reverse(m.Indices)
	}
	drawn, normals := make([]vec.Vec3, len(samples)), make([]vec.Vec3, len(samples))
	for i := range samples {
		drawn[i] = samples[i].at.Add(out.Scale(f.rise(o, &samples[i])))
	}
	for corners := range slices.Chunk(m.Indices, 3) {
		normal := drawn[corners[1]].Sub(drawn[corners[0]]).Cross(drawn[corners[2]].Sub(drawn[corners[0]]))
		for _, corner := range corners {
			normals[corner] = normals[corner].Add(normal)
		}
	}

	m.Part = int(f.list.body.partOf[o.points[0].source.Triangle])
	usual, code := meanInfluence(o.points), float32(layout.FirstFaceCode+4*f.list.faceRow(f.piece-1))
	for i := range samples {
		sample := &samples[i]
		v := o.points[sample.nearest].vertex
		if int(f.list.body.partOf[v.source.Triangle]) != m.Part {
			v.source = o.points[0].source
		}
		if i >= len(o.points) {
			v.influence = mixInfluences(v.influence, usual, ease(sample.inset/(0.6*f.cut.Radius)))
		}
		toRest := blendBinds(f.restBinds, &v.influence)
		if toBind, _ := toRest.Inverse(); i >= len(o.points) {
			v.position = toBind.Point(drawn[i]).Sub(f.restMorph(v.source))
		}
		v.restNormal = unit(normals[i].UnitOr(out).Add(out.Scale(0.2)))
		v.normal = vec.Vec3{X: toRest.X.Dot(v.restNormal), Y: toRest.Y.Dot(v.restNormal), Z: toRest.Z.Dot(v.restNormal)}.UnitOr(out)
		v.sink = vec.Vec3{X: sample.BoneMM, Y: sample.CavityMM, Z: sample.OrganMM}.Scale(0.001)
		v.rest, v.uv = drawn[i].Sub(v.sink), vec.Vec2{X: -code - float32(sample.Organ), Y: sample.depthMM}
		m.addVertex(&v)
	}
	for corners := range slices.Chunk(m.Indices, 3) {
		m.Triangles = append(m.Triangles, m.Sources[corners[0]].Triangle)
	}
	return m
}

func meanInfluence(points []rimPoint) (mean mesh.Influence) {
	const few = 16
	mean = points[0].influence
	for i := 1; i < few; i++ {
		mean = mixInfluences(mean, points[i*len(points)/few].influence, 1/float32(i+1))
	}
	return mean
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

// faceRow returns the first row of FLAY_DATA for a cut, by its index.
func (l *List) faceRow(index int) int { return layout.RowZones + 2*len(l.zones.all) + 2*index }

func (l *List) setFaceRows(pieces []sever.Piece) {
	const ageSteps = 64
	for i := range pieces {
		cut := pieces[i].Cut
		z := zone{table: tissue.NewTable(l.preset.Layers[l.actor.JointRegions()[cut.Joint]])}
		if fitted := l.anatomy; fitted != nil {
			z = zone{table: fitted.StackAt(cut.Joint, cut.Center).Layers, fitted: true}
		}
		var age int
		if dryTicks := l.preset.Flay.BloodDryTicks; dryTicks > 0 {
			age = ageSteps * min(l.actor.Tick()-pieces[i].Tick, dryTicks) / dryTicks
		}
		l.data.set(l.faceRow(i), z.ends())
		// However thin a bone is, it has marrow.
		cortexMM := min(z.table.StartMM(tissue.Marrow)-z.table.StartMM(tissue.Cortex), 0.45*l.severed.boneMM[i])
		l.data.set(l.faceRow(i)+1, [4]float32{cortexMM, float32(age) / ageSteps})
	}
}
