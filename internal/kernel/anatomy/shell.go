package anatomy

import "github.com/flaybench/flaybench/internal/kernel/exact"

const shellRows, shellColumns = 32, 48

// shell holds how far the skin lies from a centre, in rings. The columns go once
// round, and start and end at the back.
type shell [shellRows][shellColumns]float32

// shellAngle returns the sine and cosine of a column's angle from the front.
func shellAngle(column int) (sin, cos float32) {
	return exact.SinCosDegrees(float32(360*float32(column))/shellColumns - 180)
}

// at interpolates smoothly. Row runs from 0 to 1, and turn from −1 to 1 with 0 at the front.
func (s *shell) at(row, turn float32) (radius float32) {
	y, down := spline(float32(exact.Saturate(row) * (shellRows - 1)))
	x, across := spline(float32(exact.Clamp(turn+1, 0, 2) * (shellColumns / 2)))
	left, middle, right := (x+shellColumns-1)%shellColumns, x%shellColumns, (x+1)%shellColumns
	for i, weight := range down {
		ring := &s[min(max(y+i-1, 0), shellRows-1)]
		inRing := float32(ring[left]*across[0]) + float32(ring[middle]*across[1]) + float32(ring[right]*across[2])
		radius += float32(weight * inRing)
	}
	return radius
}

// spline returns the nearest whole number, and a quadratic B-spline's weights round it.
func spline(x float32) (nearest int, weights [3]float32) {
	nearest = int(x + 0.5)
	within := x - float32(nearest)
	return nearest, [3]float32{float32(0.5 * square(0.5-within)), 0.75 - square(within), float32(0.5 * square(0.5+within))}
}

// wear takes off what stands out more steeply than bone does, such as a nose, an
// ear or a spike. Rise gives the most that a radius may grow from one row to the
// next, and from one column to the next.
func (s *shell) wear(rise func(row int, radius float32) (perRow, perColumn float32)) {
	const passes = 8
	for range passes {
		for row := range s {
			for column, radius := range s[row] {
				beside := min(s[row][(column+1)%shellColumns], s[row][(column+shellColumns-1)%shellColumns])
				above := min(s[max(row-1, 0)][column], s[min(row+1, shellRows-1)][column])
				perRow, perColumn := rise(row, min(beside, above))
				s[row][column] = min(radius, above+perRow, beside+perColumn)
			}
		}
	}
	for range 3 {
		s.smooth()
	}
}

// smooth rounds off corners, and hardly ever moves outwards.
func (s *shell) smooth() {
	old := *s
	for row := range s {
		for column, radius := range old[row] {
			sum := old[row][(column+1)%shellColumns] + old[row][(column+shellColumns-1)%shellColumns]
			sum += old[max(row-1, 0)][column] + old[min(row+1, shellRows-1)][column]
			s[row][column] = min(exact.Mix(radius, float32(0.25*sum), 0.7), float32(1.004*radius))
		}
	}
}

// fill gives each radius that no ray found the mean of its neighbours', and reports whether there were any.
func (s *shell) fill() bool {
	for range shellRows + shellColumns {
		old, gaps := *s, 0
		for row := range s {
			for column, radius := range old[row] {
				if radius == 0 {
					s[row][column] = old.meanRound(row, column)
					gaps++
				}
			}
		}
		if gaps == 0 {
			return true
		}
	}
	return false
}

func (s *shell) meanRound(row, column int) float32 {
	var sum, known float32
	for _, radius := range [...]float32{
		s[row][(column+1)%shellColumns], s[row][(column+shellColumns-1)%shellColumns],
		s[max(row-1, 0)][column], s[min(row+1, shellRows-1)][column],
	} {
		if radius > 0 {
			sum, known = sum+radius, known+1
		}
	}
	return sum / max(known, 1)
}
