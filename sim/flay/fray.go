package flay

import (
	"github.com/flaybench/flaybench/sim/internal/exact"
	"github.com/flaybench/flaybench/sim/internal/noise"
	"github.com/flaybench/flaybench/sim/vec"
)

const mostSplits = 5

// fraying is how a cut's rim departs from its ideal outline: in broad lobes, in
// tatters, and in wedges where the skin has split. Lengths are in texels.
type fraying struct {
	lobes, tatters noise.Cloud
	ragged         float32
	splits         [mostSplits]split
	splitCount     int
}

type split struct {
	way           vec.Vec2
	length, taper float32
}

func (k *cut) fraying() fraying {
	f := fraying{
		lobes:   noise.NewCloud(k.placeSeed+lobeSalt, max(float32(1.6*k.lumpSize), float32(0.8*k.radius))),
		tatters: noise.NewCloud(k.seed+rimSalt, k.lumpSize),
		ragged:  k.ragged, splitCount: k.splits,
	}
	key := k.placeSeed + splitSalt
	for i := range uint32(k.splits) {
		turns := exact.Draw(key, 0) + float32((float32(i)+float32(0.7*exact.Draw(key, 2*i+1)))/float32(k.splits))
		length := float32(k.tears * exact.Mix(0.35, 1, exact.Draw(key, 2*i+2)))
		f.splits[i] = split{heading(turns), length, max(1.7, length/float32(0.35*k.radius))}
	}
	return f
}

// outwards returns how far the rim strays outwards near an offset.
func (f *fraying) outwards(offset vec.Vec2) float32 {
	tatter := float32(f.ragged * f.tatters.At(offset))
	var torn float32
	for i := range f.splitCount {
		s := &f.splits[i]
		along := offset.Dot(s.way)
		aside := exact.Abs(offset.Dot(across(s.way)) + float32(0.6*tatter))
		// A split begins as a point at the centre, so that the floor has no step there.
		torn = exact.AtLeast(exact.Clamp(along, 0, s.length)-float32(s.taper*aside), torn)
	}
	broad := float32(f.ragged * f.lobes.At(offset))
	return torn + exact.Clamp(float32(0.9*broad)+float32(0.5*tatter), -f.ragged, f.ragged)
}
