package bleeding

// coder is the adaptive binary range coder of LZMA. Runs are thin lines at any
// angle, which it packs several times tighter than DEFLATE does. One function
// serves both ways: it passes a bit, and returns the bit written or read.
type coder struct {
	reading bool
	data    []byte
	width   uint32
	// Writing, low is the bottom of the range, whose top bytes wait for a carry: held, and then some 0xff.
	low     uint64
	held    uint8
	waiting int
	// Reading, code is the way from the bottom of the range. Overrun is set past the end of the data.
	code    uint32
	overrun bool
}

// odds is the chance of a 0, less a half, in 4096ths, and how often it has been used, up to a limit.
type odds struct {
	lean int16
	uses uint8
}

const codeBytes = 5

func newWriter(data []byte) coder { return coder{data: data, width: 1<<32 - 1, waiting: 1} }

func newReader(data []byte) coder {
	c := coder{reading: true, data: data, width: 1<<32 - 1}
	for range codeBytes {
		c.shift()
	}
	return c
}

func (c *coder) bit(o *odds, set bool) bool {
	const half, surest, slowest = 2048, 2040, 5
	bound := c.width >> 12 * uint32(half+o.lean)
	if c.reading {
		set = c.code >= bound
	}
	// New odds learn fast.
	rate := min(1+o.uses/2, slowest)
	o.uses = min(o.uses+1, 2*slowest)
	if set {
		c.low, c.code, c.width = c.low+uint64(bound), c.code-bound, c.width-bound
		o.lean -= (surest + o.lean) >> rate
	} else {
		c.width = bound
		o.lean += (surest - o.lean) >> rate
	}
	for c.width < 1<<24 {
		c.width <<= 8
		c.shift()
	}
	return set
}

// symbol passes a number below len(tree), which is a power of two.
func (c *coder) symbol(tree []odds, value int) int {
	node := 1
	for mask := len(tree) / 2; mask > 0; mask /= 2 {
		set := c.bit(&tree[node], value&mask != 0)
		node *= 2
		if set {
			node++
		}
	}
	return node - len(tree)
}

func (c *coder) shift() {
	if c.reading {
		c.code <<= 8
		c.overrun = c.overrun || len(c.data) == 0
		if !c.overrun {
			c.code, c.data = c.code|uint32(c.data[0]), c.data[1:]
		}
		return
	}
	if carry := uint8(c.low >> 32); carry != 0 || c.low < 0xff000000 {
		for ; c.waiting > 0; c.waiting-- {
			c.data, c.held = append(c.data, c.held+carry), 0xff
		}
		c.held = uint8(c.low >> 24)
	}
	c.waiting++
	c.low = c.low & 0xffffff << 8
}

// finish returns what has been written.
func (c *coder) finish() []byte {
	for range codeBytes {
		c.shift()
	}
	return c.data
}
