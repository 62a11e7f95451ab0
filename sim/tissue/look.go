package tissue

// Look says how the tissues are drawn. Colours are sRGB, from 0 to 1.
type Look struct {
	// Tints holds the main colour of each [Layer]. The layer's other colours,
	// such as the sheaths in muscle, follow it half way.
	Tints [LayerCount][3]float32
	// GrainScale multiplies the size of lobules, fibres and canals.
	GrainScale float32
	// Fibres draws muscle out into strands that run one way, from 0 (cut
	// across) to 1.
	Fibres float32
	// Mottling adds patches and fine vessels larger than the grain, from 0 to 1.
	Mottling float32
	// FadeGrain fades out grain finer than a texel, which would sparkle.
	FadeGrain bool
}

// DefaultLook returns the reference palette.
func DefaultLook() Look {
	return Look{
		Tints: [LayerCount][3]float32{
			Skin: {0.90, 0.74, 0.70},
			Fat:  {0.93, 0.80, 0.42},
			// The Kubelka–Munk colour of 0.3 mm of venous blood on grey.
			Muscle: {0.48224467, 0.1169739, 0.16286412},
			Cortex: {0.91, 0.87, 0.77},
			Marrow: {0.42, 0.12, 0.12},
		},
		GrainScale: 1,
	}
}
