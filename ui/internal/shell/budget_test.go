package shell

import "testing"

func TestBudgetIsMeasuredOnceItsSectionIsOpened(t *testing.T) {
	a := sitDown(t, "realistic", "bullet")
	a.Click("Target section") // which makes room
	a.Click("Expectations section")
	a.Click("Budget section")
	a.await("GPU textures")
	a.expect("Saved")
}
