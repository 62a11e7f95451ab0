package presets

import "github.com/flaybench/flaybench/internal/base/subject"

// subjects says which tools and selections bring each group to the top of the workbench's sliders.
var subjects = map[string]subject.Set{
	"Layers":          subject.Flesh | subject.Blows,
	"Anatomy":         subject.Flesh,
	"Zones":           subject.Flesh,
	"Surface":         subject.Flesh,
	"Wounds":          subject.Blows,
	"Weapons":         subject.Blows | subject.Severing,
	"Blood":           subject.Blood,
	"Bleeding":        subject.Blood | subject.Blows,
	"Guts":            subject.Guts,
	"Mesentery":       subject.Guts,
	"Spill":           subject.Guts,
	"Gut look":        subject.Guts,
	"Cloth and armor": subject.Garments | subject.Model,
	"Severing":        subject.Severing,
	"Character":       subject.Model,
}
