package input

// Title returns the name that a file or a result folder gives to what it holds.
func Title(path string) string { return fileTitle(path) }
