package figure

import (
	"github.com/flaybench/flaybench/internal/base/texel"
	"github.com/flaybench/flaybench/sim/tissue"
)

// The colours of the layers pass.
var (
	intactLabel    = texel.New(0x80, 0x80, 0x80, 0xff)
	otherPartLabel = texel.New(0x00, 0xff, 0x00, 0xff)
	innardsLabel   = texel.New(0x00, 0x00, 0xff, 0xff)
	woundLabels    = [tissue.Cavity + 1]texel.Texel{
		tissue.Skin:   texel.New(0xff, 0x80, 0x80, 0xff),
		tissue.Fat:    texel.New(0xff, 0xff, 0x00, 0xff),
		tissue.Muscle: texel.New(0xff, 0x00, 0x00, 0xff),
		tissue.Cortex: texel.New(0xff, 0xff, 0xff, 0xff),
		tissue.Marrow: texel.New(0x80, 0x00, 0x80, 0xff),
		tissue.Cavity: innardsLabel,
	}
)
