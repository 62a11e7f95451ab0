package exact

// Scramble is Wellons' lowbias32 integer hash.
func Scramble(x uint32) uint32 {
	x = (x ^ x>>16) * 0x7feb352d
	x = (x ^ x>>15) * 0x846ca68b
	return x ^ x>>16
}

// Draw returns a seed's random number at the given index, from 0 up to but
// not including 1.
func Draw(seed, index uint32) float32 {
	bits := Scramble(Scramble(seed ^ Scramble(0x9e3779b9*index)))
	return float32(float32(bits>>8) / (1 << 24))
}
