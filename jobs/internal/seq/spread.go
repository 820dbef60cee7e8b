package seq

// Spread picks at most so many of n places, evenly.
func Spread(n, most int) []int {
	places := make([]int, min(n, most))
	for i := range places {
		places[i] = i * n / len(places)
	}
	return places
}

// Clipped returns the values, with those beyond ±limit moved to it.
func Clipped(values []float64, limit float64) []float64 {
	within := make([]float64, len(values))
	for i, value := range values {
		within[i] = max(-limit, min(limit, value))
	}
	return within
}
