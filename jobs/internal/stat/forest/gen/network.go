package main

// A comparator leaves the lower of two rows in the first and the higher in the second.
type comparator [2]int

// lastUses returns the last step of the network at which each row is compared.
func lastUses(network []comparator) map[int]int {
	last := map[int]int{}
	for step, c := range network {
		last[c[0]], last[c[1]] = step, step
	}
	return last
}

// sorting returns Batcher's odd-even merge sort of the rows, a power of two of them.
func sorting(rows []int) []comparator {
	if len(rows) == 1 {
		return nil
	}
	halves := append(sorting(rows[:len(rows)/2]), sorting(rows[len(rows)/2:])...)
	return append(halves, merging(rows)...)
}

// merging returns the network that merges the sorted halves of the rows.
func merging(rows []int) []comparator {
	if len(rows) == 2 {
		return []comparator{{rows[0], rows[1]}}
	}
	var alternate [2][]int
	for i, row := range rows {
		alternate[i%2] = append(alternate[i%2], row)
	}
	network := append(merging(alternate[0]), merging(alternate[1])...)
	for i := 1; i+1 < len(rows); i += 2 {
		network = append(network, comparator{rows[i], rows[i+1]})
	}
	return network
}

func sequence(n int) []int {
	rows := make([]int, n)
	for i := range rows {
		rows[i] = i
	}
	return rows
}
