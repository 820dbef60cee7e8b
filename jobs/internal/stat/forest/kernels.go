//go:build amd64 || arm64

package forest

// separatingVector is separatingPortable, but may find one past the candidates.
//
//go:noescape
func separatingVector(ranks *uint16, stride, candidates int, drawn *int32, first, size int) (candidate, cut int)

// searchVector takes the candidates a vector at a time. It fills keys with a row
// for each sample and a lane for each candidate, sorts every lane, and scores the
// split after each row. Meanwhile it may prefetch the next deal.
//
//go:noescape
func searchVector(found *laneOffers, keys *uint32, ranks, next *uint16, candidates int, rows *int, loads *uint32, size, rankBits int, total float32, network []int32)

// sieveVector walks a tail of so many samples for every lane of the table, and raises
// each lane's root to about the greatest |mass| / √balance on the way. It prefetches
// the tail that starts next places on.
//
//go:noescape
func sieveVector(roots *[Batch]uint32, table *laneLoads, b *balance, samples *uint16, tied *bool, size, next int)
