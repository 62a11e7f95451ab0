package shell

import "testing"

func TestPresetsWithEveryFeatureComeBeforeThePlainerOnes(t *testing.T) {
	a := sitDownToBlankSlab(t)
	a.Click("Preset")
	divide := a.Center(plainHeading).Y
	equal(t, "horror is above the divide", a.Center("horror").Y < divide, true)
	equal(t, "zombie is below it", a.Center("zombie").Y > divide, true)
}
