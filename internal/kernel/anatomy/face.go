package anatomy

import (
	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// face is what is cut into the front of a skull, as seen from its centre, on its left side.
type face struct {
	socket, nose rod
	// The teeth meet on a plane, which lies at mouth over the centre and rises by mouthSlope to the front.
	mouth, mouthSlope float32
	// toothSize is 1 for an adult's.
	toothSize float32
	snout     bool
}

func (k *skull) placeFace() {
	// A snout is the longest way out of the front, and makes a head much longer than it is wide.
	const snoutHalfWidths = 3.1
	halfWidth := k.skin.at(0.5, 0.5)
	var tip vec.Vec3
	for degrees := float32(65); degrees <= 125; degrees += 5 {
		if point := k.onSkin(degrees, 0); point.Z > tip.Z {
			tip = point
		}
	}
	if tip.Z+k.behind > float32(snoutHalfWidths*halfWidth) {
		k.placeSnout(tip, halfWidth)
		return
	}
	radius, inwards := min(float32(0.088*k.height), float32(0.3*halfWidth)), vec.Vec3{Z: float32(8 * k.unit)}
	eye := k.onFace(float32(0.43*halfWidth), 0.53)
	bridge, nostril := k.onFace(0, 0.45).Sub(inwards), k.onFace(0, 0.345).Sub(inwards)
	k.face = face{
		socket: newRod(eye, eye.Sub(vec.Vec3{X: 0.2, Z: 0.9}.Scale(radius)), radius, radius, float32(0.8*radius)),
		nose:   newRod(bridge, nostril, float32(9*k.unit), float32(5*k.unit), float32(13*k.unit)),
		mouth:  float32((0.2 - skullCenter) * k.height), toothSize: k.unit,
	}
}

// placeSnout sets the eyes at the sides, and the teeth all along it.
func (k *skull) placeSnout(tip vec.Vec3, halfWidth float32) {
	eye, radius := k.onSkin(68, 75), float32(0.4*halfWidth)
	nostril := tip.Scale(0.86).Add(vec.Vec3{X: 0.25, Y: 0.3}.Scale(halfWidth))
	k.ahead, k.face = tip.Z, face{
		socket: newRod(eye, eye.Scale(0.75), radius, radius, float32(0.8*radius)), nose: newBall(nostril, float32(0.2*halfWidth)),
		mouth: float32(-0.08 * halfWidth), mouthSlope: tip.Y / tip.Z, toothSize: halfWidth / 42, snout: true,
	}
}

// onSkin returns the point that lies some degrees from the crown, and round from the front.
func (k *skull) onSkin(down, round float32) vec.Vec3 {
	outwards, upwards := exact.SinCosDegrees(down)
	left, ahead := exact.SinCosDegrees(round)
	return vec.Vec3{X: float32(left * outwards), Y: upwards, Z: float32(ahead * outwards)}.Scale(k.skin.at(down/180, round/180))
}

// onFace returns the point of the skin in front of a place.
func (k *skull) onFace(left, height float32) vec.Vec3 {
	point := vec.Vec3{X: left, Y: float32((height - skullCenter) * k.height)}
	for step := k.reach; step > 0.01*k.unit; step = float32(0.5 * step) {
		if further := point.Add(vec.Vec3{Z: step}); k.depth(further) > 0 {
			point = further
		}
	}
	return point
}

// carveFace takes the sockets, the nose, the hollows of the cheeks and the gaps between teeth out of the bone.
func (k *skull) carveFace(at vec.Vec3, toBone float32) (carved, shadow float32) {
	f := &k.face
	at.X = exact.Abs(at.X)
	// The teeth lie along a way, and end where toothed falls to 0.
	way, toothed := at.Z-at.X, ramp(at.Z/k.ahead, 0.15, 0.3)
	if !f.snout {
		turn := halfTurns(at.Z, at.X)
		way, toothed = float32(turn*float32(3.14*k.ahead)), ramp(turn, 0.3, 0.24)
		level := ramp(exact.Abs(at.Y/k.height+(skullCenter-0.26)), 0.13, 0.04)
		cheek := float32(float32(ramp(turn, 0.13, 0.26)*ramp(turn, 0.46, 0.33)) * level)
		toBone += float32(float32(12*cheek) * k.unit)
	}

	const toothMM, crownMM = 9.5, 12
	fromMouth := exact.Abs(at.Y-f.mouth-float32(f.mouthSlope*at.Z)) / f.toothSize
	between := float32(ramp(wave(way/float32(toothMM*f.toothSize)), -0.3, -1) * ramp(fromMouth, crownMM+2, crownMM-3))
	gaps := float32(toothed * greater(float32(0.7*between), ramp(fromMouth, 2.6, 0.8)))
	shadow = float32(gaps * float32(ramp(toBone, float32(-8*k.unit), float32(-4*k.unit))*ramp(toBone, float32(2*k.unit), 0)))
	toBone += float32(float32(2.5*gaps) * k.unit)

	toHollow := lesser(f.socket.distance(at), f.nose.distance(at))
	shadow = greater(shadow, float32(ramp(-toBone, 0, float32(7*k.unit))*ramp(toHollow, float32(5*k.unit), k.unit)))
	return roundedMax(toBone, -toHollow, float32(4*k.unit)), shadow
}
