package widgets

import (
	"math"
	"runtime"
)

// Notches returns how far one event turns the wheel, from -1 to 1.
func Notches(scrollPixels float32) float32 { return notchesOn(runtime.GOOS, scrollPixels) }

func notchesOn(system string, scrollPixels float32) float32 {
	notchPixels := float32(20)
	if system == "windows" {
		notchPixels = 120
	}
	return min(max(scrollPixels/notchPixels, -1), 1)
}

// WheelZoom returns the factor by which a turn of the wheel magnifies.
func WheelZoom(scrollPixels float32) float64 {
	const notchesPerDoubling = 5
	return math.Exp2(float64(-Notches(scrollPixels)) / notchesPerDoubling)
}
