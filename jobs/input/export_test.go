package input

var (
	CheckSize   = checkSize
	AppendPMIDs = appendPMIDs
)
