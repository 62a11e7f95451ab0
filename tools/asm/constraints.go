package main

import "github.com/mmcloughlin/avo/operand"

var axes = [3]string{"X", "Y", "Z"}

func (k *kernel) advance(node record) {
	zero := k.YMM()
	k.VXORPS(zero, zero, zero)
	for i, gravity := range [3]value{zero, k.rule("Fall"), zero} {
		now, earlier := node.field(axes[i]), node.field("Earlier"+axes[i])
		position := k.load(now)
		velocity := k.mul(k.mul(k.sub(position, earlier), k.rule("PerSecond")), k.rule("Keep"))
		k.VMOVUPS(k.add(position, k.add(k.mul(velocity, k.rule("Seconds")), gravity)), now)
		k.VMOVUPS(position, earlier)
	}
	k.VMOVUPS(zero, node.field("StretchPushed"))
	k.VMOVUPS(zero, node.field("BendPushed"))
	k.eachLink(node, func(link record) { k.VMOVUPS(zero, link.field("Pushed")) })
}

func (k *kernel) measureStretch(node record) {
	k.VMOVUPS(k.length(k.span(node, node.next())), node.field("StretchLength"))
}

func (k *kernel) measureBend(node record) {
	k.VMOVUPS(k.length(k.span(node.previous(), node.next())), node.field("BendLength"))
}

func (k *kernel) stretch(node record) {
	span, length := k.span(node, node.next()), k.load(node.field("StretchLength"))
	excess := k.sub(length, k.rule("RestLength"))
	acts := k.tear(node.field("Whole"), k.above(length, k.noDirection), k.above(excess, k.rule("SegmentLimit")))
	direction := k.direction(span, length)
	distance := k.push(excess, "Stretch", node.field("StretchPushed"), acts)
	k.moveApart(direction, distance, acts, node.next(), node)
}

func (k *kernel) bend(node record) {
	span, length := k.span(node.previous(), node.next()), k.load(node.field("BendLength"))
	excess := k.sub(length, k.rule("BendRest"))
	acts := k.and(k.above(length, k.noDirection), k.and(node.previous().field("Whole"), node.field("Whole")))
	direction := k.direction(span, length)
	distance := k.push(excess, "Bend", node.field("BendPushed"), acts)
	k.moveApart(direction, distance, acts, node.next(), node.previous())
}

// finish solves the links of a node, and lifts it to the floor.
func (k *kernel) finish(node record) {
	k.eachLink(node, func(link record) {
		holds, allTorn := k.load(link.field("Holds")), k.label("allTorn")
		k.VTESTPS(holds, holds)
		k.JZ(allTorn)
		k.link(link, node)
		k.Label(string(allTorn))
	})
	k.VMOVUPS(k.max(k.rule("Lowest"), node.field("Y")), node.field("Y"))
}

func (k *kernel) link(link, node record) {
	span := k.span(link, node)
	length := k.length(span)
	excess := k.sub(length, link.field("Slack"))
	taut := k.above(length, k.max(link.field("Slack"), k.noDirection))
	acts := k.tear(link.field("Holds"), taut, k.above(excess, k.rule("LinkLimit")))
	direction := k.direction(span, length)
	distance := k.push(excess, "Link", link.field("Pushed"), acts)
	k.moveApart(direction, distance, acts, node)
}

func (k *kernel) span(p, q record) (span [3]value) {
	for i, axis := range axes {
		span[i] = k.sub(q.field(axis), p.field(axis))
	}
	return span
}

func (k *kernel) length(span [3]value) value {
	squared := k.add(k.add(k.mul(span[0], span[0]), k.mul(span[1], span[1])), k.mul(span[2], span[2]))
	k.VSQRTPS(squared, squared)
	return squared
}

// direction is finite even in lanes that do not act.
func (k *kernel) direction(span [3]value, length value) [3]value {
	length = k.max(length, k.noDirection)
	return [3]value{k.div(span[0], length), k.div(span[1], length), k.div(span[2], length)}
}

// tear clears the lanes of whole that are overstrained, and returns the lanes
// in which the constraint acts.
func (k *kernel) tear(whole operand.Mem, taut, overstrained value) value {
	left := k.apply(k.VANDNPS, k.and(taut, overstrained), whole)
	k.VMOVUPS(left, whole)
	return k.and(left, taut)
}

// push gives 0 in lanes that do not act.
func (k *kernel) push(excess value, family string, multiplier operand.Mem, acts value) value {
	pushed := k.load(multiplier)
	shortfall := k.sub(k.apply(k.VXORPS, excess, k.sign), k.mul(pushed, k.rule(family+"Softness")))
	distance := k.and(k.div(shortfall, k.rule(family+"Divisor")), acts)
	k.VMOVUPS(k.add(pushed, distance), multiplier)
	return distance
}

// moveApart moves the first end along the direction, and any second against it.
//
// Lanes that do not act move by zero, which changes nothing but a −0. Only Y
// can be one: advancing adds +0 to X and Z, and no sum after that gives −0.
func (k *kernel) moveApart(direction [3]value, distance, acts value, ends ...record) {
	for i, axis := range axes {
		move := k.mul(direction[i], distance)
		for j, end := range ends {
			old := k.load(end.field(axis))
			moved := [...]func(a, b value) value{k.add, k.sub}[j](old, move)
			if axis == "Y" {
				k.VBLENDVPS(acts, moved, old, moved)
			}
			k.VMOVUPS(moved, end.field(axis))
		}
	}
}
