# Times igraph's rewire and motifs on HMDD, and prints the CPU seconds for
# one random graph and for its projection. Argument: HMDD 2.0.
if (!requireNamespace("igraph", quietly = TRUE)) quit(status = 3)
suppressPackageStartupMessages(library(igraph))

rows <- read.delim(commandArgs(trailingOnly = TRUE)[1], header = FALSE, quote = "", encoding = "latin1")
pairs <- unique(data.frame(mirna = tolower(trimws(rows[[2]])), disease = tolower(trimws(rows[[3]]))))

cpu <- function(work) sum(system.time(work)[c("user.self", "sys.self")])

# The 4-node search follows this share of its branches, and its time is scaled up.
seconds_to_count <- function(graph, share) {
  cpu(motifs(graph, 3)) + cpu(motifs(graph, 4, cut.prob = c(0, 1 - share, 0, 0))) / share
}
set.seed(1)
making <- cpu({
  # Swaps in a directed graph keep in- and out-degrees, and so both sides.
  directed <- rewire(graph_from_data_frame(pairs), keeping_degseq(niter = 10 * nrow(pairs)))
  random <- graph_from_edgelist(as_edgelist(directed), directed = FALSE)
  V(random)$type <- V(random)$name %in% pairs$disease
  projection <- bipartite_projection(random, multiplicity = FALSE, which = "true")
})
cat("bipartite", making + seconds_to_count(random, 1), "\n")
cat("projection", seconds_to_count(projection, 0.1), "\n")
