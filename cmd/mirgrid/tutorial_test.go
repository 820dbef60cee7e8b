package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"mirgrid/jobs/testkit"
)

// The tutorial's table names the files, its sh blocks are run as they stand, and its text blocks quote what they print.
func TestTheTutorialRunsAsWritten(t *testing.T) {
	data, dir := testkit.Shared(t, "data"), t.TempDir()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	page, err := os.ReadFile("../../docs/tutorial.md")
	check(err)
	blocks := func(pattern string) (text string) {
		for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(page, -1) {
			text += string(match[1]) + "\n"
		}
		return text
	}

	copies := map[string]string{}
	check(filepath.WalkDir(data, func(path string, entry fs.DirEntry, err error) error {
		copies[entry.Name()] = path
		return err
	}))
	check(os.Mkdir(filepath.Join(dir, "reference"), 0o700))
	for _, file := range strings.Fields(strings.NewReplacer("`", "", ",", "").Replace(blocks("(?m)^\\| (`.*?`) \\|"))) {
		check(os.Symlink(copies[filepath.Base(file)], filepath.Join(dir, file)))
	}

	program, err := os.Executable()
	check(err)
	shell := exec.CommandContext(t.Context(), "sh", "-ec", `mirgrid() { "$PROGRAM" "$@"; }`+"\n"+blocks("(?s)```sh\n(.*?)```"))
	shell.Dir, shell.Env = dir, append(os.Environ(), "PROGRAM="+program, drillVersion+"=1", "XDG_CACHE_HOME="+t.TempDir(), "MIRGRID_REDIS=", "MIRGRID_STORE=")
	printed, err := shell.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, printed)
	}
	for line := range strings.Lines(blocks("(?s)```text\n(.*?)\n```")) {
		if !strings.Contains(string(printed), strings.TrimSpace(line)) {
			t.Errorf("no command prints %q", line)
		}
	}
}
