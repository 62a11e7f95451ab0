package viscera

import "github.com/flaybench/flaybench/sim/viscera/internal/lanes"

// steppers returns every way to advance scenes by a tick.
func steppers() map[string]func(...*Scene) {
	all := map[string]func(...*Scene){
		"plain":    (&Batch{solve: solvePlainly}).Step,
		"portable": (&Batch{solve: solveInGo}).Step,
		"alone": func(scenes ...*Scene) {
			for _, scene := range scenes {
				scene.Step()
			}
		},
	}
	if lanes.Available {
		all["lanes"] = (&Batch{solve: solveInAssembly}).Step
	}
	return all
}
