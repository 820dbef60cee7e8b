// Package input turns users' files into matrices, tables, gene sets and names.
//
// Every reader is a method of a [Loader], takes the file as it was downloaded
// or saved, and records in [Log] what it read, dropped and changed. Every error
// is the user's to put right ([IsError]) and names the file. No result depends
// on the order of a file's lines, except where its type says that it keeps it.
//
// # Matrices and samples
//
//	mirna, err := ReadMatrix(l, paths, input.MatrixOptions{MinSamples: 6}) // or a study table: see Matrix.Records
//	err = Pair(l, mirna, mrna, 6)                                      // in place; the same Samples afterwards
//	sheet, err := ReadSheet(l, path)
//	mirna, rows, err := PairSheet(l, "the miRNA matrix", mirna, sheet) // a row for each sample
//	groups, err := rows.Column("group")                               // or rows.Numbers("age")
//
// # Lists, edges and links
//
// [Loader.List] and [Loader.GeneSets] read names and GMT files, and
// [Loader.Edges] an edge list with its numeric columns. The public tables all
// become [Links], one [Link] a pair with its sign and PMIDs:
//
//	Targets, FamilyTargets   miRNA → gene
//	TFGenes, TFMiRNAs        TF → gene, TF → miRNA
//	Diseases, Chemicals      miRNA → disease, miRNA → chemical
//	PPI                      protein – protein
//
// [Loader.Pathways] and [Loader.SNPs] read their own
// records, and [Loader.Table] any small table, by the columns asked for.
// [Loader.Together] runs several reads at once.
//
// # Names
//
// Names from two files never compare with ==. [Loader.Match] finds one list in
// another, logs how, and fails if nothing matches; [Loader.Find] does the same
// in silence; [Loader.Resolve] is for names typed as flags, and offers the
// nearest for one that is unknown.
package input
