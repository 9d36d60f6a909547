package config

import "github.com/testdelta/testdelta/gate"

func quarantineInto(entries *[]gate.QuarantineEntry) reader {
	return each(func(v value) error {
		var e gate.QuarantineEntry
		err := v.fields(fields{
			"test": text(&e.Test), "exact": boolean(&e.Exact), "reason": text(&e.Reason), "owner": text(&e.Owner), "until": date(&e.Until),
		}, "test", "reason")
		*entries = append(*entries, e)
		return err
	})
}
