package panel

import (
	"regexp"
	"slices"
	"strings"

	"mirgrid/jobs/input"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
)

// status is how a patient's follow-up ended.
type status int

const (
	unknown status = iota
	censored
	event
)

// statusWords say what happened, whatever the column is called.
var statusWords = map[string]status{
	"dead": event, "deceased": event, "died": event, "death": event, "event": event,
	"alive": censored, "living": censored, "censored": censored,
	"": unknown, "unknown": unknown, "not reported": unknown,
}

// answers say yes or no to the column's name.
var answers = map[string]bool{"1": true, "true": true, "yes": true, "y": true, "0": false, "false": false, "no": false, "n": false}

var (
	// censoredHeader asks whether there was no event.
	censoredHeader = regexp.MustCompile(`censored|cnsr|alive|living|survived|survivor`)
	// eitherWayHeader stands over 1 for an event in some studies, and over 1 for a censored time in others.
	eitherWayHeader = regexp.MustCompile(`uncensored|censor($|[^e])|cens$|^cens[^o]|(alive|living|censored).*(dead|death|deceased|event)|(dead|deceased).*(alive|living|censored)`)
)

// statusCode strips a cell of its case, of a decimal zero, and of the words after cBioPortal's 1:.
func statusCode(cell string) string {
	code, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(cell)), ":")
	return strings.TrimSuffix(strings.TrimSuffix(code, ".0"), ",0")
}

// statuses reads the column of events.
func (c survivalColumns) statuses(l *input.Loader, sheet *input.Table) ([]status, error) {
	cells, err := sheet.Column(c.event)
	if err != nil {
		return nil, err
	}
	codes := make([]string, len(cells))
	for i, cell := range cells {
		codes[i] = statusCode(cell)
	}
	meanings, err := c.meanings(l, seq.Distinct(codes))
	if err != nil {
		return nil, err
	}
	statuses := make([]status, len(cells))
	for i, code := range codes {
		var known bool
		if statuses[i], known = meanings[code]; !known {
			return nil, mistake.Errorf("%s, line %d: %s is %q; write 1 for an event and 0 for a censored time, and give --survival TIME:EVENT in that order, "+
				"or name the value that marks an event, as in TIME:%[3]s=VALUE", sheet.Path, sheet.Lines[i], c.event, cells[i])
		}
	}
	return statuses, nil
}

// meanings returns the status of each of a column's codes that has one.
func (c survivalColumns) meanings(l *input.Loader, codes []string) (map[string]status, error) {
	meanings := map[string]status{}
	var rest []string // the codes that mean nothing without the column's name
	for _, code := range codes {
		if s, known := statusWords[code]; known && (s == unknown || c.eventValue == "") {
			meanings[code] = s
		} else {
			rest = append(rest, code)
		}
	}
	header, oneAndTwo := input.HeaderKey(c.event), slices.Equal(rest, []string{"1", "2"}) || slices.Equal(rest, []string{"2"})
	marksCensoring := censoredHeader.MatchString(header)
	switch {
	case rest == nil:
	case c.eventValue != "":
		if !slices.Contains(rest, statusCode(c.eventValue)) {
			return nil, mistake.Errorf("%s: no patient has the value %q; the column holds %s", c.flag, c.eventValue, record.Examples(rest))
		}
		for _, code := range rest {
			meanings[code] = statusOf(code == statusCode(c.eventValue))
		}
	case eitherWayHeader.MatchString(header) || marksCensoring && oneAndTwo:
		return nil, mistake.Errorf("%s: a column called %q marks censored times in some studies and events in others; "+
			"name the value that marks an event, as in %[1]s=%[3]s or %[1]s=%[4]s", c.flag, c.event, rest[0], rest[len(rest)-1])
	case oneAndTwo:
		meanings["1"], meanings["2"] = censored, event
		l.Notef("%s: read 2 as an event and 1 as a censored time, as R does; %s=1 says the opposite", c.flag, c.event)
	default:
		for code, yes := range answers {
			meanings[code] = statusOf(yes != marksCensoring)
		}
		if marksCensoring {
			l.Notef("%s: read 1 or yes as a censored time, as the column's name says; %s=1 says the opposite", c.flag, c.event)
		}
	}
	return meanings, nil
}

func statusOf(happened bool) status {
	if happened {
		return event
	}
	return censored
}
