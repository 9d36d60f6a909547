package config

import "github.com/testdelta/testdelta/flaky"

// maxWindow is about as much of a test's record as a history supplies.
const maxWindow = 200

func detectorInto(detector *flaky.Detector) reader {
	return func(v value) error {
		name, window := "evidence", 0
		known := fields{"detector": oneOf(&name, "evidence", "tesults", "allure", "none"), "window": wholeFrom(4)(&window)}
		if err := v.fields(known); err != nil {
			return err
		}
		if window > 0 && name != "tesults" || window > maxWindow {
			return v.errorf("window is for the detector tesults, and at most %d", maxWindow)
		}
		*detector = map[string]flaky.Detector{
			"evidence": flaky.Evidence{}, "tesults": flaky.Flips{Window: window}, "allure": flaky.Allure{}, "none": flaky.None{},
		}[name]
		return nil
	}
}
