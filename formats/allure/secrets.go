package allure

import (
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/jsonscan"
)

// minSecret is the length below which a value is too common to be masked.
const minSecret = 4

// mask hides the values of masked and hidden parameters wherever res repeats them, and returns them.
func mask(res *testdelta.Result, params []parameter) (values []string) {
	for _, q := range params {
		// Some adapters store a string with its quotes.
		if value := strings.Trim(q.value, `"'`); q.secret && len(value) >= minSecret {
			values = append(values, value)
		}
	}
	if values == nil {
		return nil
	}
	masker := jsonscan.Masker(values)
	res.Name, res.Message, res.Trace = masker.Replace(res.Name), masker.Replace(res.Message), masker.Replace(res.Trace)
	for i, l := range res.Labels {
		res.Labels[i].Value = masker.Replace(l.Value)
	}
	for i, q := range params {
		params[i].shown = masker.Replace(q.value)
	}
	return values
}
