package anatomy

import (
	"cmp"

	"github.com/flaybench/flaybench/internal/kernel/exact"
	"github.com/flaybench/flaybench/sim/vec"
)

// The belly's landmark begins at this height.
const bellyStart = 0.12

func (f *fitter) fitTrunk() {
	belly, hasBelly := f.part("belly")
	chest, hasChest := f.part("chest")
	if !hasBelly || !hasChest {
		return
	}
	t := &trunk{up: chest.axis, front: chest.front, side: chest.side()}
	t.length = chest.to.Sub(belly.from).Dot(t.up) / (1 - bellyStart)
	rise := chest.at(0.5).Sub(belly.at(0.5))
	if !(t.length > 0 && rise.Dot(t.up) > float32(0.1*t.length)) {
		return
	}
	t.lean = rise.Div(rise.Dot(t.up))
	toHips := belly.at(0.5).Sub(belly.from).Dot(t.up) + float32(bellyStart*t.length)
	t.hips = belly.at(0.5).Sub(t.lean.Scale(toHips))
	t.radius = exact.Mix(belly.radius, chest.radius, 0.5)
	t.unit = min(t.length/adultTrunkMM, t.radius/adultWaistMM)
	t.unit = exact.Mix(t.unit, t.length/adultTrunkMM, 0.3)
	if t.cage = f.measureCage(t); t.cage == nil {
		return
	}
	f.body.trunk = t
	f.fitSpine(t)
	f.fitGirdles(t)
}

func (f *fitter) measureCage(t *trunk) *shell {
	cage, limit := new(shell), float32(2.5*t.radius)
	for row := range cage {
		for column := range cage[row] {
			sin, cos := shellAngle(column)
			cage[row][column] = f.toSkin(t.center(cageHeight(row)), t.front.Scale(cos).Add(t.side.Scale(sin)), limit)
		}
	}
	if !cage.fill() {
		return nil
	}
	// The ribs narrow towards the neck, where the skin runs on into the shoulders.
	const widestRibs = 0.62
	halfWidth := min(cage.at(cageRow(widestRibs), 0.5), cage.at(cageRow(widestRibs), -0.5))
	for row := range cage {
		narrowing := exact.Saturate((cageHeight(row) - widestRibs) / (1.05 - widestRibs))
		most := float32(halfWidth * (1.04 - float32(0.6*square(narrowing))))
		for column := range cage[row] {
			sin, cos := shellAngle(column)
			if narrowing > 0 {
				cage[row][column] = min(cage[row][column], most/hypot(sin, float32(0.45*cos)))
			}
		}
	}
	rowMM := float32(t.length*(cageTop-cageBottom)) / (shellRows - 1)
	cage.wear(func(_ int, radius float32) (perRow, perColumn float32) {
		return float32(0.9 * rowMM), float32(0.1 * radius)
	})
	return cage
}

func (f *fitter) fitSpine(t *trunk) {
	const vertebrae, lowest = 20, -0.06
	depth := min(float32(spineDepthMM*t.unit), float32(0.45*t.radius))
	for i := range vertebrae {
		height := exact.Mix(lowest, 1.02, (float32(i)+0.5)/vertebrae)
		above, below := t.under(height+0.015, 1, depth), t.under(height-0.015, 1, depth)
		radius := float32(t.unit * exact.Mix(19, 12, float32(i)/vertebrae))
		f.addVertebra(below, above, t.under(height-0.02, 1, float32(13*t.unit)), t.side, radius)
	}
}

// addVertebra adds a drum, a spine that points backwards, and a wing on each side.
func (f *fitter) addVertebra(below, above, tip, side vec.Vec3, radius float32) {
	middle, thin := below.Lerp(above, 0.5), float32(0.3*radius)
	drum := above.Sub(below).Scale(0.15)
	wing, root := side.Scale(float32(1.9*radius)), middle.Lerp(tip, 0.4)
	f.add(
		newRod(middle.Sub(drum), middle.Add(drum), radius, radius, radius),
		newRod(middle, tip, thin, float32(1.6*thin), float32(1.2*thin)),
		newRod(root.Sub(wing), root.Add(wing), thin, thin, thin),
	)
}

// fitGirdles adds the collarbones and the pubic arch.
func (f *fitter) fitGirdles(t *trunk) {
	thin, thick := float32(6*t.unit), float32(10*t.unit)
	for i, name := range [...]string{"upper_arm_l", "upper_arm_r"} {
		way := float32(1 - 2*i)
		if arm, found := f.part(name); found {
			inner := t.under(0.95, float32(0.09*way), float32(14*t.unit))
			f.add(f.confine(newRod(inner, arm.at(0.05).Lerp(inner, 0.1), thin, float32(1.5*thin), thin), t.radius))
		}
		pubis, hip := t.under(-0.02, float32(0.04*way), float32(35*t.unit)), t.under(0.01, float32(0.36*way), float32(48*t.unit))
		f.add(newRod(pubis, hip, thick, float32(1.3*thick), float32(1.7*thick)))
	}
}

func (f *fitter) fitNeck() {
	neck, found := f.part("neck")
	if !found {
		return
	}
	limit := float32(2.5 * neck.radius)
	radius := float32(0.24 * cmp.Or(f.around(neck.at(0.5), neck.axis, limit).clear, neck.radius))
	const most = 24
	vertebrae := int(exact.Clamp(neck.length/float32(1.6*radius)+0.5, 1, most))
	step := neck.to.Sub(neck.from).Div(float32(vertebrae))
	for i := range vertebrae {
		center := neck.from.Add(step.Scale(float32(i) + 0.5))
		back := neck.front.Scale(-cmp.Or(f.toSkin(center, neck.front.Neg(), limit), neck.radius))
		center = center.Add(back.Scale(0.15))
		f.addVertebra(center.Sub(step.Scale(0.3)), center.Add(step.Scale(0.3)), center.Add(back.Scale(0.55)), neck.side(), radius)
	}
}
