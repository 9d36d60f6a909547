package worktree

import (
	"cmp"
	"context"
	"encoding/xml"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/lazy"
	"github.com/testdelta/testdelta/runner"
)

var (
	mavenRepositoryFlag = lazy.Regexp(`(-D ?maven\.repo\.local=)("[^"]*"|'[^']*'|[^\s;&|"']+)`)
	// mavenShared matches the flags that an install needs too, and mavenPart those that pick a part of the build.
	mavenShared = lazy.Regexp(`(?:^| )((?:-s|--settings|-gs|-P|--activate-profiles) \S+|--settings=\S+|-P\S+|-o\b|--offline\b|-D(?:revision|maven\.repo\.local)=\S+)`)
	mavenPart   = lazy.Regexp(` (-pl|--projects|-f|--file|-rf|--resume-from)[ =]`)
	mavenAlso   = lazy.Regexp(` (-am|--also-make)( |$)`)
)

// isolateMaven gives the tree a local repository of its own, which has all the user's artifacts but the
// project's. Those hold the changed code, and an install in the tree would replace them.
func (t *Tree) isolateMaven(ctx context.Context, c, user runner.Command, dir string) (runner.Command, error) {
	poms := t.files.named("pom.xml")
	if len(poms) == 0 {
		return c, nil
	}
	var own files // the project's folders in a repository
	for _, name := range poms {
		var pom struct {
			Group       string `xml:"groupId"`
			ParentGroup string `xml:"parent>groupId"`
			Artifact    string `xml:"artifactId"`
		}
		if readXML(t.path(name), &pom); pom.Artifact != "" {
			own = append(own, strings.ReplaceAll(strings.TrimSpace(cmp.Or(pom.Group, pom.ParentGroup)), ".", "/")+"/"+strings.TrimSpace(pom.Artifact))
		}
	}
	theirs, ours := t.mavenRepository(user), filepath.Join(t.temp.Path, ".m2")
	if !t.madeMavenRepository {
		t.madeMavenRepository = true
		if err := cmp.Or(os.RemoveAll(ours), linkAllBut(theirs, ours, own)); err != nil {
			return c, err
		}
	}
	flag := "-Dmaven.repo.local=" + ours
	c = editText(c, func(text string) string { return mavenRepositoryFlag().ReplaceAllLiteralString(text, flag) })
	c = c.Setenv("MAVEN_OPTS", strings.TrimSpace(mavenRepositoryFlag().ReplaceAllString(c.Getenv("MAVEN_OPTS"), "")+" "+flag))
	if words := c.Words(); runs(c, "mvn", "mvnw") && !slices.Contains(words, flag) { // a .mavenrc may replace MAVEN_OPTS
		c = c.With(slices.Concat(words[:1], []string{flag}, words[1:])...)
	}
	if args := c.Getenv("MAVEN_ARGS"); args != "" {
		c = c.Setenv("MAVEN_ARGS", mavenRepositoryFlag().ReplaceAllLiteralString(args, flag))
	}
	for _, name := range t.files.named("maven.config", "jvm.config") {
		if text := read(t.path(name)); mavenRepositoryFlag().MatchString(text) {
			if err := replace(t.path(name), mavenRepositoryFlag().ReplaceAllLiteralString(text, flag)); err != nil {
				return c, err
			}
		}
	}
	if !t.installedMaven && runs(c, "mvn", "mvnw") && len(own.where(func(name string) bool { return exists(filepath.Join(theirs, name)) })) > 0 {
		t.installSiblings(ctx, c, dir)
	}
	return c, nil
}

// installSiblings installs the commit's modules, if a command builds only some of them.
func (t *Tree) installSiblings(ctx context.Context, c runner.Command, dir string) {
	root, line := dir, strings.Join(c.Words(), " ")
	for above := dir; above != "."; {
		if above = path.Dir(above); t.files.has(path.Join(above, "pom.xml")) {
			root = above
		}
	}
	if root == dir && (!mavenPart().MatchString(line) || mavenAlso().MatchString(line)) || !t.files.has(path.Join(root, "pom.xml")) {
		return
	}
	argv := []string{c.Words()[0], "--batch-mode", "--quiet", "--fail-at-end", "--file", t.path(path.Join(root, "pom.xml")), "-DskipTests", "install"}
	for _, m := range mavenShared().FindAllStringSubmatch(line, -1) {
		argv = append(argv, strings.Fields(m[1])...)
	}
	t.installedMaven = true
	if _, err := runner.Output(ctx, c.With(argv...)); err != nil {
		t.doubts = append(t.doubts, func(f *testdelta.Failure) string {
			if f.Ownerless { // a test that ran had the modules that it needs
				return "its modules cannot be installed: " + brief(err)
			}
			return ""
		})
	}
}

// mavenRepository returns the local repository of one of the user's commands.
func (t *Tree) mavenRepository(c runner.Command) string {
	home, _ := os.UserHomeDir()
	line := cmp.Or(strings.Join(c.Argv, " "), c.Shell)
	places := []string{line, c.Getenv("MAVEN_ARGS")}
	for _, name := range t.user.tracked.named("maven.config", "jvm.config") {
		places = append(places, read(t.user.path(name)))
	}
	var settings struct {
		Folder string `xml:"localRepository"`
	}
	file := filepath.Join(home, ".m2", "settings.xml")
	if m := mavenSettings().FindStringSubmatch(line + " " + c.Getenv("MAVEN_ARGS")); m != nil {
		file = absolute(c.Dir, m[1])
	}
	readXML(file, &settings)
	folder := cmp.Or(strings.TrimSpace(settings.Folder), filepath.Join(home, ".m2", "repository"))
	if m := mavenRepositoryFlag().FindStringSubmatch(strings.Join(append(places, c.Getenv("MAVEN_OPTS")), " ")); m != nil {
		folder = strings.Trim(m[2], `"'`)
	}
	return absolute(c.Dir, os.Expand(folder, func(name string) string {
		return cmp.Or(map[string]string{"user.home": home, "PWD": c.Dir}[name], c.Getenv(strings.TrimPrefix(name, "env.")))
	}))
}

var mavenSettings = lazy.Regexp(`(?:^| )(?:-s|--settings)[ =](\S+)`)

// readXML reads what it can. The names that matter here are ASCII in every encoding.
func readXML[T any](file string, into *T) {
	decoder := xml.NewDecoder(strings.NewReader(strings.ToValidUTF8(read(file), "?")))
	decoder.Strict, decoder.CharsetReader = false, func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	_ = decoder.Decode(into)
}

// linkAllBut makes a folder with a link to each entry of another, except for some paths in it.
func linkAllBut(from, to string, except files) error {
	entries, _ := os.ReadDir(from) // the user may have none yet
	err := os.MkdirAll(to, 0o777)
	for _, entry := range entries {
		var below files
		for _, name := range except {
			if rest, ok := strings.CutPrefix(name, entry.Name()+"/"); ok {
				below = append(below, rest)
			}
		}
		switch from, to := filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name()); {
		case err != nil || slices.Contains(except, entry.Name()) || strings.HasPrefix(entry.Name(), "maven-metadata-local"):
		case len(below) > 0:
			err = linkAllBut(from, to, below)
		default:
			_ = os.Symlink(from, to) // where links are not allowed, Maven downloads what it needs
		}
	}
	return err
}
