package config

import "github.com/testdelta/testdelta/flaky"

func detectorInto(detector *flaky.Detector) reader {
	return func(v value) error {
		name, window := "evidence", 0
		known := fields{"detector": oneOf(&name, "evidence", "tesults", "allure", "none"), "window": wholeFrom(4)(&window)}
		if err := v.fields(known); err != nil {
			return err
		}
		if window > 0 && name != "tesults" {
			return v.errorf("window is for the detector tesults")
		}
		*detector = map[string]flaky.Detector{
			"evidence": flaky.Evidence{}, "tesults": flaky.Flips{Window: window}, "allure": flaky.Allure{}, "none": flaky.None{},
		}[name]
		return nil
	}
}
