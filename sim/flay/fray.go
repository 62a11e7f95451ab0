package flay

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/internal/noise"
	"github.com/flaybench/flaybench/sim/vec"
)

const mostSplits = 5

// fraying is how a cut's rim departs from its ideal outline: in broad lobes, in
// tatters, and in wedges where the skin has split. Lengths are in texels.
type fraying struct {
	lobes, tatters noise.Cloud
	ragged, tears  float32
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
		ragged:  k.ragged, tears: k.tears, splitCount: k.splits,
	}
	key := k.placeSeed + splitSalt
	for i := range uint32(k.splits) {
		turns := exact.Draw(key, 0) + float32((float32(i)+float32(0.7*exact.Draw(key, 2*i+1)))/float32(k.splits))
		length := float32(k.tears * exact.Mix(0.35, 1, exact.Draw(key, 2*i+2)))
		f.splits[i] = split{heading(turns), length, max(1.7, length/float32(0.35*k.radius))}
	}
	return f
}

// outwards returns how far the rim strays outwards near an offset, and how much
// further a split takes it. The offset lies a distance beyond the ideal rim.
func (f *fraying) outwards(offset vec.Vec2, beyond float32) (stray, torn float32) {
	tatter := float32(f.ragged * f.tatters.At(offset))
	stray = exact.Clamp(float32(f.ragged*f.lobes.At(offset))+float32(0.75*tatter), -f.ragged, f.ragged)
	if beyond-stray > f.tears {
		return stray, 0
	}
	for i := range f.splitCount {
		s := &f.splits[i]
		aside := exact.Abs(offset.Dot(across(s.way)) + float32(0.8*tatter))
		// A split begins as a point at the centre, so that the floor has no step there.
		torn = max(torn, min(offset.Dot(s.way), s.length)-float32(s.taper*aside))
	}
	return stray, torn
}
