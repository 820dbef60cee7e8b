package scheduler

import (
	"slices"
	"strings"
	"testing"

	"mirgrid/jobs/mistake"
)

func TestMalformedRedisURLsAreNotQuoted(t *testing.T) {
	for _, text := range []string{
		"secret", "host:6379", "http://:secret@host", "redis://", "redis://:secret", "redis://:sec%zzret@host",
		"redis://:1/secret@host", "redis://:1#secret@host", "redis://:1?secret@host", "redis://:secret@host/db",
		"redis-sentinel://:secret@host:26379", "redis://:secret@host?tls_ca=/nowhere", "rediss://:secret@host?tls_cert=/nowhere",
	} {
		if _, err := parseRedisURL(text); !mistake.Is(err) || strings.Contains(err.Error(), "sec") {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestSplitSentinels(t *testing.T) {
	first, others := splitSentinels("rediss-sentinel://:a,b@one:1,two:2,three:3/4?master=lab")
	if first != "rediss://:a,b@one:1/4?master=lab" || !slices.Equal(others, []string{"two:2", "three:3"}) {
		t.Errorf("got %s and %v", first, others)
	}
}
