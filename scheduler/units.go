package scheduler

import (
	"fmt"
	"math"
	"strings"
	"time"
)

// Duration writes seconds as "0.04s", "12s", "3m20s" or "2h5m".
func Duration(seconds float64) string {
	d := time.Duration(seconds * float64(time.Second))
	switch {
	case d < 10*time.Second:
		return fmt.Sprintf("%.2gs", math.Round(100*seconds)/100)
	case d < time.Hour:
		return d.Round(time.Second).String()
	}
	return strings.TrimSuffix(d.Round(time.Minute).String(), "0s")
}

// Percent rounds down, so that only a finished job shows 100%.
func Percent(fraction float64) string { return fmt.Sprintf("%d%%", int(100*fraction)) }
