package config

import (
	"regexp"

	"github.com/testdelta/testdelta"
)

func namesInto(names *testdelta.Names) reader {
	mask := func(v value) error {
		var expr string
		if err := text(&expr)(v); err != nil {
			return err
		}
		mask, err := regexp.Compile(expr)
		if err != nil {
			return v.errorf("%v", err)
		}
		if mask.MatchString("") {
			return v.errorf("the mask %q matches everywhere: use + where it has *", expr)
		}
		names.Masks = append(names.Masks, mask)
		return nil
	}
	rename := func(v value) error {
		var r testdelta.Rename
		err := v.fields(fields{"from": idInto(&r.From), "to": idInto(&r.To)}, "from", "to")
		names.Renames = append(names.Renames, r)
		return err
	}
	return func(v value) error {
		return v.fields(fields{"masks": optional(each(mask)), "renames": optional(each(rename))})
	}
}

func idInto(id *testdelta.ID) reader {
	return func(v value) error {
		err := v.fields(fields{"suite": text(&id.Suite), "name": text(&id.Name)})
		if err == nil && *id == (testdelta.ID{}) {
			return v.errorf("give a suite, a name or both")
		}
		return err
	}
}
