package model

import "github.com/dustin/go-humanize"

// A limit caps the sum of one kind of cost over a whole model. Costs are taken
// from the sizes that the file declares, before anything of that size is made.
type limit struct {
	most int
	unit string
}

var (
	textLimit      = limit{256 << 20, "bytes of JSON"}
	objectLimit    = limit{1_000_000, "JSON objects"}
	valueLimit     = limit{8_000_000, "JSON values"}
	nodeLimit      = limit{100_000, "nodes"}
	primitiveLimit = limit{50_000, "primitives"}
	partLimit      = limit{50_000, "primitives, counting every instance"}
	bufferLimit    = limit{512 << 20, "bytes of buffers"}
	imageLimit     = limit{512 << 20, "bytes of image files"}
	triangleLimit  = limit{2_000_000, "triangles, counting every instance"}
	jointLimit     = limit{4096, "joints and nodes with meshes"}
	bindLimit      = limit{65_535, "joints listed by skins, and rigid parts"}
	morphLimit     = limit{4096, "morph targets, counting every instance"}
	numberLimit    = limit{100_000_000, "numbers in morph targets, sparse accessors and clips, counting every use"}
	pixelLimit     = limit{16 * 4096 * 4096, "pixels of base colour images"}
)

const (
	maxAccessorElements = 16_000_000
	maxImageSide        = 8192
	maxUVSets           = 8
	maxInfluenceSets    = 4
	maxWarnings         = 100
)

// spend adds to a cost and reports whether it is still within its limit. Only
// the first excess is recorded as a fault.
func (l *loader) spend(place string, kind limit, amount int) bool {
	before := l.spent[kind]
	if before > kind.most {
		return false
	}
	if amount > kind.most-before {
		l.spent[kind] = kind.most + 1
		l.fail(place, "the model is over the limit of %s %s", humanize.Comma(int64(kind.most)), kind.unit)
		return false
	}
	l.spent[kind] += amount
	return true
}
