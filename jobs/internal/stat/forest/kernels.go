//go:build amd64 || arm64

package forest

// separatingVector is separatingPortable for the first count runs.
//
//go:noescape
func separatingVector(ranks *uint16, stride int, runs *int, count int, drawn *int32, first, size int) (candidate, cut int)

// searchVector takes the candidates a vector at a time. It fills keys with a row
// for each sample and a lane for each candidate, sorts every lane, and scores the
// split after each row. Meanwhile it may prefetch the next deal.
//
//go:noescape
func searchVector(found *laneOffers, keys *uint32, ranks *uint16, runs *int, candidates int, rows *int, loads *uint32, size, rankBits int, total float32, network []int32)
