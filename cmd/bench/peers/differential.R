# `mirgrid differential` on the kidney counts, by edgeR and limma: reading, voom, fry, camera
# and writing. It estimates no surrogate variables and draws nothing. Loading R is not timed.
if (!all(c("edgeR", "limma", "data.table") %in% rownames(installed.packages()))) quit(status = 3)
suppressMessages({ library(edgeR); library(limma); library(data.table) })
args <- commandArgs(TRUE)
setDTthreads(1)

read_counts <- function(file) {
  table <- fread(cmd = paste("gzip -dc", shQuote(file.path(args[1], file))), data.table = FALSE)
  rowsum(as.matrix(table[grep("^TCGA", names(table))]), table[[1]])
}

time <- system.time({
  sheet <- read.delim(file.path(args[1], "samples.tsv"))
  counts <- cbind(read_counts("kich-rsem-count-tcga-t.txt.gz"), read_counts("kich-rsem-count-tcga.txt.gz"))[, sheet$mrna_column]
  sheet$tumour <- sheet$group == "tumour"
  design <- model.matrix(if (args[3] == "none") ~tumour else ~ patient + tumour, sheet)
  y <- DGEList(counts)
  v <- voom(calcNormFactors(y[filterByExpr(y, group = sheet$group), ]), design)
  genes <- topTable(eBayes(lmFit(v, design)), coef = ncol(design), number = Inf)
  gmt <- strsplit(readLines(args[2]), "\t")
  sets <- ids2indices(setNames(lapply(gmt, `[`, -(1:2)), sapply(gmt, `[`, 1)), rownames(v))
  for (table in list(genes, fry(v, sets, design), camera(v, sets, design), as.data.frame(v$E))) fwrite(table, tempfile(), row.names = TRUE)
})
cat("seconds", sum(time[c("user.self", "sys.self", "user.child", "sys.child")]), "\n")
