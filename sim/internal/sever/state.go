package sever

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/flaybench/flaybench/sim/internal/wire"
	"github.com/flaybench/flaybench/sim/vec"
)

// StateDigest returns a hash of the cuts and of where the pieces are, or false for a whole body.
func (b *Body) StateDigest() (uint64, bool) {
	hash := b.shape
	for i := range b.pieces {
		t := &b.pieces[i].Transform
		hash = hash.Vec3(t.X).Vec3(t.Y).Vec3(t.Z).Vec3(t.Origin)
	}
	return uint64(hash), len(b.pieces) > 0
}

// AppendBinary appends the state. It holds what each cut did, so that a later
// release needn't cut in the same way to read it. It never fails.
func (b *Body) AppendBinary(data []byte) ([]byte, error) {
	w := wire.Writer{Data: b.appendShape(data)}
	for i := range b.pieces {
		p := &b.pieces[i]
		w.Uint64(uint64(p.Tick))
		writeAffine(&w, p.Transform)
		w.Vec3(p.Velocity)
		w.Vec3(p.Spin)
		w.Bool(p.AtRest)
		w.Bool(p.Placed)
		w.Int(p.stillTicks)
		w.Int(p.groundTicks)
	}
	return w.Data, nil
}

func (b *Body) appendShape(data []byte) []byte {
	w := wire.Writer{Data: data}
	w.Int(len(b.pieces))
	for i := range b.pieces {
		p := &b.pieces[i]
		writeCut(&w, p.Cut)
		for _, joint := range p.Pose.Joints {
			writeAffine(&w, joint)
		}
		for _, weight := range p.Pose.MorphWeights {
			w.Float(weight)
		}
		w.Float(p.MassKG)
		w.Vec3(p.Center)
		writeAffine(&w, p.compliance)
		w.Int(len(p.Hull))
		for _, corner := range p.Hull {
			w.Vec3(corner)
		}
	}
	return w.Data
}

// UnmarshalBinary restores what a body of the same mesh wrote. No bytes make it
// whole. After an error it is as it was.
func (b *Body) UnmarshalBinary(data []byte) error {
	if len(data) == 0 {
		*b = Body{mesh: b.mesh}
		return nil
	}
	r, read, geometry := wire.Reader{Data: data}, Body{mesh: b.mesh}, b.mesh.Geometry()
	for i := range r.Int(0, MaxPieces) {
		p := Piece{Cut: b.readCut(&r, i)}
		for range geometry.Joints {
			p.Pose.Joints = append(p.Pose.Joints, readAffine(&r))
		}
		for range geometry.Morphs {
			p.Pose.MorphWeights = append(p.Pose.MorphWeights, r.Float())
		}
		p.MassKG, p.Center, p.compliance = r.Float(), r.Vec3(), readAffine(&r)
		r.Require(p.MassKG > 0)
		for range r.Int(4, mostHullPoints) {
			p.Hull = append(p.Hull, r.Vec3())
		}
		read.cuts, read.pieces = append(read.cuts, p.Cut), append(read.pieces, p)
	}
	for i := range read.pieces {
		p, tick := &read.pieces[i], r.Uint64()
		r.Require(tick <= math.MaxInt/2)
		p.Tick, p.Transform, p.Velocity, p.Spin = int(tick), readAffine(&r), r.Vec3(), r.Vec3()
		p.AtRest, p.Placed = r.Bool(), r.Bool()
		p.stillTicks, p.groundTicks = r.Int(0, ticksToSleep), r.Int(0, math.MaxInt16)
	}
	if err := r.Finish(); err != nil {
		return err
	}
	read.reshape()
	if read.shape == b.shape {
		// A draw list goes by these to tell whether anything was cut.
		read.cuts = b.cuts
		for i, cut := range b.cuts {
			read.pieces[i].Cut = cut
		}
	}
	*b = read
	return nil
}

func writeCut(w *wire.Writer, c *Cut) {
	w.Vec3(c.Origin)
	w.Vec3(c.Normal)
	w.Float(c.Ragged)
	w.Uint32(c.Seed)
	w.Int(c.Parent)
	w.Int(c.Joint)
	w.Vec3(c.Center)
	w.Float(c.Radius)
	writeSides(w, c.sides)
	writeSides(w, c.fates)
	w.Bool(c.Bent())
	writeSides(w, c.bends)
}

func (b *Body) readCut(r *wire.Reader, earlierCuts int) *Cut {
	joints := len(b.mesh.Geometry().Joints)
	c := &Cut{Plane: Plane{r.Vec3(), r.Vec3(), r.Float(), r.Uint32()}, mesh: b.mesh}
	c.Parent, c.Joint, c.Center, c.Radius = r.Int(0, earlierCuts), r.Int(0, joints-1), r.Vec3(), r.Float()
	c.sides, c.fates = readSides(r, b.mesh.TriangleCount()), readSides(r, joints)
	if r.Bool() {
		c.bends = readSides(r, joints)
	}
	r.Require(c.Normal.Len() > 0.99 && c.Normal.Len() < 1.01 && c.Ragged >= 0 && c.Ragged <= 1 && c.Radius > 0)
	return c
}

// writeSides writes each run as one number: its length less one, and its side in the lowest two bits.
func writeSides(w *wire.Writer, sides []Side) {
	for len(sides) > 0 {
		run := 1
		for run < len(sides) && sides[run] == sides[0] {
			run++
		}
		w.Data = binary.AppendUvarint(w.Data, uint64(run-1)<<2|uint64(sides[0]))
		sides = sides[run:]
	}
}

func readSides(r *wire.Reader, count int) []Side {
	sides := make([]Side, 0, count)
	for len(sides) < count && r.More() {
		run := r.Uvarint(4*(count-len(sides)) - 1)
		r.Require(Side(run&3) <= Split)
		for range run>>2 + 1 {
			sides = append(sides, Side(run&3))
		}
	}
	r.Require(len(sides) == count)
	return slices.Clip(sides)
}

func writeAffine(w *wire.Writer, m vec.Affine) {
	for _, column := range [...]vec.Vec3{m.X, m.Y, m.Z, m.Origin} {
		w.Vec3(column)
	}
}

func readAffine(r *wire.Reader) vec.Affine {
	return vec.Affine{X: r.Vec3(), Y: r.Vec3(), Z: r.Vec3(), Origin: r.Vec3()}
}
