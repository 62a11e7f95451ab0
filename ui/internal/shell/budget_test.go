package shell

import "testing"

func TestBudgetIsMeasuredOnceItsSectionIsOpened(t *testing.T) {
	a := openWindow(t, t.TempDir(), "realistic", "bullet")
	a.Click("Budget")
	a.await("Worst tick")
	a.expect("GPU textures")
}
