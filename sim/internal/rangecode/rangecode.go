// Package rangecode is the adaptive binary range coder of LZMA. It packs wounds and
// blood far tighter than DEFLATE does, since each bit has odds by what lies round it.
package rangecode

// Coder writes or reads, so that one function can serve both ways.
type Coder struct {
	Reading bool
	data    []byte
	width   uint32
	// Writing, low is the bottom of the range, whose top bytes wait for a carry: held, and then some 0xff.
	low     uint64
	held    uint8
	waiting int
	// Reading, code is the way from the bottom of the range. Overrun is set past the end of the data.
	code    uint32
	Overrun bool
}

// Odds is the chance of a 0, less a half, in 4096ths, and how often it has been used, up to a limit.
type Odds struct {
	lean int16
	uses uint8
}

const codeBytes = 5

// NewWriter appends to data.
func NewWriter(data []byte) Coder { return Coder{data: data, width: 1<<32 - 1, waiting: 1} }

// NewReader takes what a writer appended, and no more.
func NewReader(data []byte) Coder {
	c := Coder{Reading: true, data: data, width: 1<<32 - 1}
	for range codeBytes {
		c.shift()
	}
	return c
}

// Bit passes one, and returns that which was written or read.
func (c *Coder) Bit(o *Odds, set bool) bool {
	const half, surest, slowest = 2048, 2040, 5
	bound := c.width >> 12 * uint32(half+o.lean)
	if c.Reading {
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

// Symbol passes a number below len(tree), which is a power of two.
func (c *Coder) Symbol(tree []Odds, value int) int {
	node := 1
	for mask := len(tree) / 2; mask > 0; mask /= 2 {
		set := c.Bit(&tree[node], value&mask != 0)
		node *= 2
		if set {
			node++
		}
	}
	return node - len(tree)
}

func (c *Coder) shift() {
	if c.Reading {
		c.code <<= 8
		c.Overrun = c.Overrun || len(c.data) == 0
		if !c.Overrun {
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

// Finish returns what has been written.
func (c *Coder) Finish() []byte {
	for range codeBytes {
		c.shift()
	}
	data := c.data
	c.data = nil
	return data
}

// Close reports whether a reader has used up its data exactly.
func (c *Coder) Close() (whole bool) {
	whole = !c.Overrun && len(c.data) == 0
	c.data = nil
	return whole
}
