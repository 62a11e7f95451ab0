package main

import "github.com/mmcloughlin/avo/attr"

// vector is eight points or steps.
type vector [3]value

func (k *kernel) between(from, to vector) (step vector) {
	for axis := range step {
		step[axis] = k.sub(to[axis], from[axis])
	}
	return step
}

func (k *kernel) dot(a, b vector) value {
	return k.add(k.add(k.mul(a[0], b[0]), k.mul(a[1], b[1])), k.mul(a[2], b[2]))
}

// measure emits Measure, which follows contacts.measure of sim/viscera.
func (k *kernel) measure(one value) {
	k.Function("Measure")
	k.Attributes(attr.NOSPLIT)
	k.SignatureExpr("func(pairs *struct{})")
	pairs := record{k.Load(k.Param("pairs"), k.GP64()), "Pairs_"}
	points := func(name string) vector {
		return vector{pairs.field(name + "+Points_X"), pairs.field(name + "+Points_Y"), pairs.field(name + "+Points_Z")}
	}
	startA, endA, startB, endB := points("StartA"), points("EndA"), points("StartB"), points("EndB")
	zero := k.YMM()
	k.VXORPS(zero, zero, zero)
	saturate := func(x value) value { return k.apply(k.VMINPS, k.max(x, zero), one) }

	u, v, w := k.between(startA, endA), k.between(startB, endB), k.between(startB, startA)
	uw, vw := k.dot(u, w), k.dot(v, w)
	uu, uv, vv := k.dot(u, u), k.dot(u, v), k.dot(v, v)
	alongA := saturate(k.div(k.sub(k.mul(uv, vw), k.mul(vv, uw)), k.sub(k.mul(uu, vv), k.mul(uv, uv))))
	alongB := saturate(k.div(k.add(k.mul(uv, alongA), vw), vv))
	alongA = saturate(k.div(k.sub(k.mul(uv, alongB), uw), uu))
	k.VMOVUPS(alongA, pairs.field("AlongA"))
	k.VMOVUPS(alongB, pairs.field("AlongB"))

	var apart vector
	for axis := range apart {
		apart[axis] = k.sub(k.add(k.mul(u[axis], alongA), startA[axis]), k.add(k.mul(v[axis], alongB), startB[axis]))
	}
	distance := k.YMM()
	k.VSQRTPS(k.dot(apart, apart), distance)
	k.VMOVUPS(distance, pairs.field("Distance"))
	inverse := k.div(one, distance)
	for axis, normal := range points("Normal") {
		k.VMOVUPS(k.mul(apart[axis], inverse), normal)
	}
	k.VZEROUPPER()
	k.RET()
}
