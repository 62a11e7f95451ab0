package presets

// Anatomy says whether and how bones, cavities and organs are fitted into a body.
type Anatomy struct {
	// Fitted switches it on. Without it, a body is five even layers.
	Fitted bool
	// BoneScale makes bones thicker, and so brings them nearer the skin.
	BoneScale float32
	// SpillCM2 is the area of bare bowel at which the guts come out. With 0 they stay in.
	SpillCM2 float32
	// These only colour the organs. The bowel has the colour of the guts.
	LungColor, LiverColor, BrainColor [3]float32
}

// defaultAnatomy returns the reference model, which has no anatomy.
func defaultAnatomy() Anatomy {
	return Anatomy{
		BoneScale: 1,
		LungColor: [3]float32{0.72, 0.38, 0.4}, LiverColor: [3]float32{0.36, 0.11, 0.1}, BrainColor: [3]float32{0.82, 0.64, 0.6},
	}
}
