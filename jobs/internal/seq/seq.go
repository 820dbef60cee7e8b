// Package seq has the operations on slices that the standard library lacks.
package seq

import (
	"cmp"
	"slices"
)

// Places returns 0, 1, …, n − 1.
func Places(n int) []int {
	places := make([]int, n)
	for i := range places {
		places[i] = i
	}
	return places
}

// Pick returns the values at the given places.
func Pick[T any](values []T, places []int) []T {
	picked := make([]T, len(places))
	for i, place := range places {
		picked[i] = values[place]
	}
	return picked
}

// Count returns how many of the values are the wanted one.
func Count[T comparable](values []T, wanted T) int {
	return CountFunc(values, func(value T) bool { return value == wanted })
}

// CountFunc returns how many of the values pass a test.
func CountFunc[T any](values []T, test func(T) bool) (n int) {
	for _, value := range values {
		if test(value) {
			n++
		}
	}
	return n
}

// Distinct returns a sorted copy of the values, without repeats.
func Distinct[T cmp.Ordered](values []T) []T {
	values = slices.Clone(values)
	slices.Sort(values)
	return slices.Compact(values)
}

// Locate returns where each of some values is in a sorted list that has them all.
func Locate[T cmp.Ordered](all, some []T) []int {
	places := make([]int, len(some))
	for i, value := range some {
		places[i], _ = slices.BinarySearch(all, value)
	}
	return places
}

// Common returns the values of a that the sorted list b has too.
func Common[T cmp.Ordered](a, b []T) (both []T) {
	for _, value := range a {
		if _, found := slices.BinarySearch(b, value); found {
			both = append(both, value)
		}
	}
	return both
}

// Order returns the places of the values from the smallest to the largest. Equal values keep their order.
func Order[T cmp.Ordered](values []T) []int {
	order := Places(len(values))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(values[a], values[b]) })
	return order
}

// Where returns the places below n that pass a test.
func Where(n int, test func(i int) bool) []int {
	return slices.DeleteFunc(Places(n), func(i int) bool { return !test(i) })
}

// Without returns the values that are not at the given places.
func Without[T any](values []T, places []int) []T {
	listed := make([]bool, len(values))
	for _, i := range places {
		listed[i] = true
	}
	return Pick(values, Where(len(values), func(i int) bool { return !listed[i] }))
}

// Number is a type that Convert knows.
type Number interface {
	~int | ~int32 | ~float32 | ~float64
}

// Convert returns the values as another type of number.
func Convert[To, From Number](values []From) []To {
	converted := make([]To, len(values))
	for i, value := range values {
		converted[i] = To(value)
	}
	return converted
}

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
