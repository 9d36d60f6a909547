package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"

	"github.com/testdelta/testdelta"
)

// allurePeer writes a run's results, Allure's configuration, and a history that
// repeats the line that Allure itself writes for them. Its gate leaves that history as it is.
func allurePeer(allure string, runs int, run *testdelta.Run) error {
	configure := func(appends bool) error {
		return os.WriteFile("allurerc.json", fmt.Appendf(nil, `{"historyPath":"history.jsonl","appendHistory":%t,`+
			`"qualityGate":{"rules":[{"maxFailures":0,"minTestsCount":1,"successRate":0.9}]}}`, appends), 0o600)
	}
	if err := errors.Join(write("allure", "report", run), configure(true)); err != nil {
		return err
	}
	said, gateErr := exec.Command(allure, "quality-gate", "report").CombinedOutput() // the gate fails, as it should
	data, err := os.ReadFile("history.jsonl")
	if err != nil {
		return fmt.Errorf("%s wrote no history: %w\n%s", allure, errors.Join(gateErr, err), said)
	}
	var line map[string]json.RawMessage
	if err := json.Unmarshal(data, &line); err != nil {
		return fmt.Errorf("history.jsonl: %w", err)
	}
	var lines []byte
	for i := range runs {
		line["uuid"] = fmt.Appendf(nil, `"00000000-0000-4000-8000-%012d"`, i)
		line["timestamp"] = fmt.Append(nil, 1_700_000_000_000+int64(i))
		if data, err = json.Marshal(line); err != nil {
			return err
		}
		lines = append(append(lines, data...), '\n')
	}
	return errors.Join(os.WriteFile("history.jsonl", lines, 0o600), configure(false))
}
