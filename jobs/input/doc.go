// Package input turns users' files into matrices, tables, gene sets and names.
//
// Every reader takes a [Loader] and the file as it was downloaded or saved, and
// logs what it read, dropped and changed. Every error is the user's to put right
// and names the file. No result depends on the order of a file's lines, except
// where its type says that it keeps it. Nothing here changes a value: package
// cohort prepares matrices, and package knowledge matches the public tables.
//
// The public tables all become [Links], one [Link] a pair with its sign and PMIDs:
//
//	ReadTargets, ReadFamilyTargets   miRNA → gene
//	ReadTFGenes, ReadTFMiRNAs        TF → gene, TF → miRNA
//	ReadDiseases, ReadChemicals      miRNA → disease, miRNA → chemical
//	ReadPPI                          protein – protein
//
// Names from two files never compare with ==. [Loader.Match] finds one list in
// another, logs how, and fails if nothing matches; [Loader.Find] does the same
// in silence; [Loader.Resolve] is for names typed as flags, and offers the
// nearest for one that is unknown.
package input
