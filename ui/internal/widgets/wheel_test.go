package widgets

import "testing"

func TestANotchIsTheSameOnEverySystem(t *testing.T) {
	for system, notchPixels := range map[string]float32{"linux": 20, "darwin": 20, "windows": 120} {
		if whole, half := notchesOn(system, notchPixels), notchesOn(system, -notchPixels/2); whole != 1 || half != -0.5 {
			t.Errorf("on %s a notch is %v, and half of one back is %v", system, whole, half)
		}
	}
}
