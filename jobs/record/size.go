package record

import "github.com/dustin/go-humanize"

// Size writes bytes as "254 MB".
func Size(bytes int64) string { return humanize.Bytes(uint64(max(0, bytes))) }
