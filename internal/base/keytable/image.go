package keytable

// ImageSlot describes one place for an image in an Owner.
type ImageSlot[Owner, Image any] struct {
	// Key is the path in a file, such as "textures.muscle.color".
	Key string
	// Owner names the surface, as does that of its tile size's parameter.
	Owner       string
	Label, Help string
	// SRGB is false for an image whose values are linear.
	SRGB bool

	Field func(*Owner) **Image
	Same  func(a, b *Image) bool
}

// Image returns the slot's image in an owner, or nil.
func (s ImageSlot[Owner, Image]) Image(in *Owner) *Image { return *s.Field(in) }

// SetImage changes the slot's image in an owner. Nil clears it.
func (s ImageSlot[Owner, Image]) SetImage(in *Owner, image *Image) { *s.Field(in) = image }

// Differs reports whether the slot holds different images in a and b.
func (s ImageSlot[Owner, Image]) Differs(a, b *Owner) bool { return !s.Same(s.Image(a), s.Image(b)) }
