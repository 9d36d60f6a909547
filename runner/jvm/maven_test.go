package jvm_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/runner"
	"github.com/testdelta/testdelta/runner/jvm"
	"github.com/testdelta/testdelta/runner/runnertest"
)

// The versions are those in Debian's repository of Maven artifacts. The lint fails if a module has the file "lint".
const parentPOM = `<project><modelVersion>4.0.0</modelVersion>
<groupId>shop</groupId><artifactId>shop</artifactId><version>1</version><packaging>pom</packaging>
<modules>MODULES</modules>
<properties>
	<maven.compiler.source>11</maven.compiler.source><maven.compiler.target>11</maven.compiler.target>
	<project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
</properties>
<dependencies><dependency>
	<groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter-engine</artifactId><version>debian</version>
</dependency></dependencies>
<build><plugins>
	<plugin><artifactId>maven-clean-plugin</artifactId><version>3.2.0</version><dependencies><dependency>
		<groupId>org.codehaus.plexus</groupId><artifactId>plexus-utils</artifactId><version>2.x</version>
	</dependency></dependencies></plugin>
	<plugin><artifactId>maven-install-plugin</artifactId><version>3.1.0</version></plugin>
	<plugin><artifactId>maven-surefire-plugin</artifactId><version>2.22.3</version><configuration>
		<systemPropertyVariables><faults>${project.basedir}/../faults</faults></systemPropertyVariables>
	</configuration></plugin>
	<plugin><artifactId>maven-antrun-plugin</artifactId><version>3.1.0</version><executions><execution>
		<phase>verify</phase><goals><goal>run</goal></goals>
		<configuration><target><fail message="lint"><condition><available file="lint"/></condition></fail></target></configuration>
	</execution></executions></plugin>
</plugins></build></project>`

// maven needs a copy of /usr/share/maven-repo in TESTDELTA_MAVEN_REPOSITORY.
func maven(t *testing.T, namesakes bool) runnertest.Project {
	runnertest.NeedExtra(t, "mvn")
	return runnertest.Project{
		Runner: jvm.Maven{}, Command: mvn("--fail-at-end", "test"), FailFast: mvn("--fail-fast", "-DforkCount=0", "test"), Ignore: "target", Names: names,
		Write: write(namesakes, func(groups []string) map[string]string {
			files := map[string]string{"pom.xml": strings.Replace(parentPOM, "MODULES", "<module>"+strings.Join(groups, "</module><module>")+"</module>", 1)}
			for _, group := range groups {
				files[group+"/pom.xml"] = `<project><modelVersion>4.0.0</modelVersion><artifactId>` + group + `</artifactId>
					<parent><groupId>shop</groupId><artifactId>shop</artifactId><version>1</version></parent></project>`
			}
			return files
		}),
	}
}

func mvn(args ...string) runner.Command {
	return runner.Command{
		Argv: append([]string{"mvn", "--offline", "-Dmaven.repo.local=" + os.Getenv("TESTDELTA_MAVEN_REPOSITORY")}, args...),
		Env:  []string{"LC_ALL=C.UTF-8", "MAVEN_OPTS=-XX:TieredStopAtLevel=1"},
	}
}

func TestMavenConformance(t *testing.T) { runnertest.Run(t, maven(t, false)) }

func TestMavenVerdicts(t *testing.T) {
	p := maven(t, false)
	p.Command = mvn("-DforkCount=0", "test") // which is much quicker
	runnertest.Verdicts(t, p)
}

func TestMavenHiddenFailures(t *testing.T) { runnertest.HiddenFailures(t, maven(t, false)) }

func TestMavenCrash(t *testing.T) { runnertest.Crash(t, maven(t, false)) }

func TestMavenKeepsReports(t *testing.T) {
	p := maven(t, false)
	p.Command = mvn("-DforkCount=0", "clean", "test")
	checkReportsStay(t, p, "cart/target/surefire-reports/TEST-shop.ShopTest.xml")
}

func TestMavenBehindAStandingFailure(t *testing.T) {
	const standing = ":cart:surefire pays"
	for name, c := range map[string]struct {
		change map[string]string
		want   map[string]gate.Verdict
	}{
		"nothing":    {map[string]string{"README": "x"}, map[string]gate.Verdict{standing: gate.Inherited}},
		"a lint":     {map[string]string{"till/lint": "x"}, map[string]gate.Verdict{standing: gate.Inherited, "the command": gate.Introduced}},
		"a namesake": {map[string]string{"faults/3": "F"}, map[string]gate.Verdict{standing: gate.Inherited, ":till:surefire pays": gate.Introduced}},
	} {
		t.Run(name, func(t *testing.T) {
			o := runnertest.Judge(t, maven(t, true), mvn("-q", "-DforkCount=0", "install"), map[string]string{"faults/0": "F"}, c.change)
			wantVerdicts(t, o, c.want)
			if _, err := os.Stat(filepath.Join(os.Getenv("TESTDELTA_MAVEN_REPOSITORY"), "shop", "cart")); err == nil {
				t.Error("a rerun installed a module")
			}
		})
	}
}
