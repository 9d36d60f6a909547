package actiontest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

const (
	root       = "../.."
	actionName = "testdelta/testdelta"
)

type step struct {
	ID, If, Uses, Run string
	Dir               string `yaml:"working-directory"`
	Env, With         map[string]string
}

type action struct {
	Inputs  map[string]struct{ Default string }
	Outputs map[string]struct{ Value string }
	Runs    struct{ Steps []step }
}

type workflow struct {
	Name string
	Jobs map[string]struct {
		If    string
		Steps []step
	}
	text string
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func readAction(t *testing.T) (a action) {
	check(t, yaml.Unmarshal([]byte(read(t, root+"/action.yml")), &a))
	return a
}

// workflows returns the GitHub workflows of the manual and of this project, by name.
func workflows(t *testing.T) map[string]workflow {
	var texts []string
	for _, block := range regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(read(t, root+"/docs/ci.md"), -1) {
		texts = append(texts, block[1])
	}
	files, err := filepath.Glob(root + "/.github/workflows/*.yml")
	check(t, err)
	for _, file := range files {
		texts = append(texts, read(t, file))
	}
	all := map[string]workflow{}
	for _, text := range texts {
		if strings.HasPrefix(text, "- ") { // only the steps
			text = fmt.Sprintf("name: steps %d\non: push\njobs:\n test:\n  runs-on: ubuntu-latest\n  steps:\n  %s", len(all), strings.ReplaceAll(text, "\n", "\n  "))
		}
		w := workflow{text: text}
		check(t, yaml.Unmarshal([]byte(text), &w))
		if w.Jobs == nil {
			continue // GitLab's
		}
		if _, taken := all[w.Name]; taken {
			t.Fatalf("two workflows are named %q", w.Name)
		}
		all[w.Name] = w
	}
	return all
}

func TestActionlint(t *testing.T) {
	if _, err := exec.LookPath("actionlint"); err != nil {
		if os.Getenv("TESTDELTA_REQUIRE_ALL") == "1" {
			t.Fatal(err)
		}
		t.Skip("actionlint is not on PATH")
	}
	for name, w := range workflows(t) {
		cmd := exec.CommandContext(t.Context(), "actionlint", "-")
		cmd.Stdin = strings.NewReader(w.text)
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Errorf("workflow %q: %v\n%s", name, err, out)
		}
	}
}

func TestRecipesGiveInputsThatExist(t *testing.T) {
	inputs := readAction(t).Inputs
	for name, w := range workflows(t) {
		for _, job := range w.Jobs {
			for _, s := range job.Steps {
				for key := range s.With {
					if _, ok := inputs[key]; !ok && strings.HasPrefix(s.Uses, actionName+"@") {
						t.Errorf("workflow %q: the action has no input %q", name, key)
					}
				}
			}
		}
	}
}

func TestInputsAreDocumentedAndNeverInterpolated(t *testing.T) {
	a, manual := readAction(t), read(t, root+"/docs/ci.md")
	for name := range a.Inputs {
		if !strings.Contains(manual, "`"+name+"`") {
			t.Errorf("docs/ci.md lacks the input %q", name)
		}
	}
	for _, s := range a.Runs.Steps {
		if strings.Contains(s.Run, "${{") {
			t.Errorf("step %q has an expression in its script", s.ID)
		}
	}
}
