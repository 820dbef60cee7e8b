package report

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"mirgrid/jobs/record"
)

// methodsParagraph sets an analysis's own methods within what the run recorded:
// the version, what was done to the input, and the files with their hashes.
func methodsParagraph(page Page, run Run) string {
	sentences := []string{fmt.Sprintf("The analysis was run with the %s command of mirgrid %s.", run.Analysis, run.Version)}
	sentences = append(sentences, preparation(run.Inputs.Notes)...)
	if page.Methods != "" {
		sentences = append(sentences, page.Methods)
	}
	files := convert(run.Inputs.Files, func(file record.File) string {
		return fmt.Sprintf("%s (SHA-256 %s)", filepath.Base(file.Path), file.SHA256)
	})
	if len(files) > 0 {
		sentences = append(sentences, fmt.Sprintf("The %s %s.",
			english.PluralWord(len(files), "input was", "inputs were"), english.OxfordWordSeries(files, "and")))
	}
	return strings.Join(sentences, " ")
}

// preparation turns notes, which read "SUBJECT: what was done", into sentences.
// The deeds that follow one another on one subject share a sentence.
func preparation(notes []record.Note) (sentences []string) {
	var deeds []string
	for i, note := range notes {
		subject, text := splitNote(note)
		if !isDeed(text) {
			sentences = append(sentences, sentence(subject, text))
			continue
		}
		deeds = append(deeds, text)
		if i+1 < len(notes) {
			if next, text := splitNote(notes[i+1]); next == subject && isDeed(text) {
				continue
			}
		}
		sentences, deeds = append(sentences, sentence(subject, "we "+english.OxfordWordSeries(deeds, "and"))), nil
	}
	return sentences
}

// splitNote leaves out the note's examples, which a paper has no use for.
func splitNote(note record.Note) (subject, text string) {
	text = strings.TrimSuffix(note.Text, ".")
	if len(note.Items) > 0 {
		text = strings.TrimSuffix(text, ": "+record.Examples(note.Items))
	}
	if subject, rest, found := strings.Cut(text, ": "); found && !isDeed(text) {
		return subject, rest
	}
	return "", text
}

// isDeed says whether a text starts with a verb in the past tense.
func isDeed(text string) bool {
	verb, _, _ := strings.Cut(strings.ToLower(text), " ")
	irregular := []string{"chose", "found", "gave", "kept", "left", "made", "read", "set", "took"}
	return isWord(verb) && strings.HasSuffix(verb, "ed") || slices.Contains(irregular, verb)
}

// sentence gives a verb to a note that starts with a count, or with "comparing" or the like.
func sentence(subject, text string) string {
	first, _, _ := strings.Cut(text, " ")
	switch {
	case strings.Trim(first, "0123456789,") == "" && !strings.Contains(text, " are ") && !strings.Contains(text, " of "):
		text = "there were " + text
	case isWord(first) && strings.HasSuffix(first, "ing"):
		text = "we were " + text
	}
	if subject != "" {
		return "For " + subject + ", " + text + "."
	}
	if first, _, _ = strings.Cut(text, " "); isWord(first) {
		text = strings.ToUpper(text[:1]) + text[1:]
	}
	return text + "."
}

// isWord tells a word in lower case from a name, such as miR-21 or that of a file.
func isWord(text string) bool {
	return text != "" && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz") == ""
}
