package report

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"mirgrid/jobs/record"
)

var (
	aside  = regexp.MustCompile(` \(--[a-z-]+\)`)
	advice = regexp.MustCompile(`; [^;]*--[a-z][^;]*`)
	// diagnosis is a note that says how well tables fit, or warns, and tells of no step taken.
	diagnosis = regexp.MustCompile(`^([\d,]+ of [\d,]+ |found |read the columns |skipped .*line)`)
	deed      = regexp.MustCompile(`^([a-z]+ed|chose|gave|kept|left|made|read|set|took) `)
	size      = regexp.MustCompile(`^[\d,]+ (feature|sample|signature)`)
	word      = regexp.MustCompile(`^[a-z]+ `) // and not a name, such as miR-21 or that of a file
)

// methodsText sets an analysis's own methods within what the run recorded: the
// version, what was done to the input, and the files with their hashes.
func methodsText(page Page, run Run) []string {
	opening := fmt.Sprintf("The analysis was run with the %s command of mirgrid %s.", run.Analysis, run.Version)
	paragraphs := []string{strings.Join(append([]string{opening}, preparation(run.Inputs.Notes)...), " ")}
	if page.Methods != "" {
		paragraphs = append(paragraphs, page.Methods)
	}
	files := convert(run.Inputs.Files, func(file record.File) string {
		return fmt.Sprintf("%s (SHA-256 %s)", filepath.Base(file.Path), file.SHA256)
	})
	if len(files) > 0 {
		paragraphs = append(paragraphs, fmt.Sprintf("The %s %s.",
			english.PluralWord(len(files), "input was", "inputs were"), english.OxfordWordSeries(files, "and")))
	}
	return paragraphs
}

// preparation turns notes, which read "SUBJECT: what was done", into one
// sentence for each subject.
func preparation(notes []record.Note) []string {
	var subjects []string
	clauses := map[string][]string{}
	for _, note := range notes {
		subject, text := splitNote(note)
		if diagnosis.MatchString(text) {
			continue
		}
		if !slices.Contains(subjects, subject) {
			subjects = append(subjects, subject)
		}
		clauses[subject] = append(clauses[subject], strings.Split(text, "; ")...)
	}
	return convert(subjects, func(subject string) string {
		text := narrate(clauses[subject]) + "."
		switch {
		case subject != "":
			return "For " + subject + ", " + text
		case word.MatchString(text):
			return strings.ToUpper(text[:1]) + text[1:]
		}
		return text
	})
}

// splitNote leaves out the examples and the flags, which a paper has no use for.
func splitNote(note record.Note) (subject, text string) {
	text = strings.TrimSuffix(strings.TrimSuffix(note.Text, "."), ": "+record.Examples(note.Items))
	if before, after, found := strings.Cut(text, ": "); found && !deed.MatchString(text) {
		subject, text = before, after
	}
	if flag, isFlag := strings.CutPrefix(subject, "--"); isFlag {
		if _, subject, _ = strings.Cut(flag, " "); subject == "" {
			subject = "the " + flag + " input"
		}
	}
	return subject, advice.ReplaceAllString(aside.ReplaceAllString(text, ""), "")
}

// narrate joins clauses, and gives each the subject and verb that it lacks.
func narrate(clauses []string) string {
	var told, deeds []string
	for i, clause := range clauses {
		switch {
		case strings.HasPrefix(clause, "comparing "):
			told = append(told, "we compared "+strings.TrimPrefix(clause, "comparing "))
		case size.MatchString(clause):
			told = append(told, "there were "+clause)
		case !deed.MatchString(clause):
			told = append(told, clause)
		case i+1 < len(clauses) && deed.MatchString(clauses[i+1]):
			deeds = append(deeds, clause)
		default:
			told, deeds = append(told, "we "+english.OxfordWordSeries(append(deeds, clause), "and")), nil
		}
	}
	return strings.Join(told, "; ")
}
