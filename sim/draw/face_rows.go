package draw

import (
	"github.com/flaybench/flaybench/internal/shade/layout"
	"github.com/flaybench/flaybench/sim/internal/sever"
	"github.com/flaybench/flaybench/sim/tissue"
)

// faceRow returns the first row of FLAY_DATA for a cut, by its index.
func (l *List) faceRow(index int) int { return layout.RowZones + 2*len(l.zones.all) + 2*index }

func (l *List) setFaceRows(pieces []sever.Piece) {
	const ageSteps, usualWaistRadius = 64, 0.13
	for i := range pieces {
		cut := pieces[i].Cut
		z := zone{table: tissue.NewTable(l.preset.Layers[l.actor.JointRegions()[cut.Joint]])}
		if fitted := l.anatomy; fitted != nil {
			z = zone{table: fitted.StackAt(cut.Joint, cut.Center).Layers, fitted: true}
		}
		var age int
		if dryTicks := l.preset.Flay.BloodDryTicks; dryTicks > 0 {
			age = ageSteps * min(l.actor.Tick()-pieces[i].Tick, dryTicks) / dryTicks
		}
		l.data.set(l.faceRow(i), z.ends())
		// However thin a bone is, it has marrow.
		cortexMM := min(z.table.StartMM(tissue.Marrow)-z.table.StartMM(tissue.Cortex), 0.45*l.severed.boneMM[i])
		l.data.set(l.faceRow(i)+1, [4]float32{cortexMM, float32(age) / ageSteps, flag(cut.Ragged > 0), max(cut.Radius/usualWaistRadius, 1)})
	}
}
