# Co-occurrence counts of white-space separated tokens, window 5, on one thread. As in framekit, a file is a document.
# Usage: Rscript quanteda.R TEXT [FOLDER]. With a folder, the counts are also saved there as a binary CSC matrix.
arguments <- commandArgs(trailingOnly = TRUE)
suppressMessages(library(quanteda))
quanteda_options(threads = 1)
words <- tokens(paste(readLines(arguments[1], encoding = "UTF-8"), collapse = " "), what = "fastestword")
counts <- fcm(words, context = "window", window = 5, tri = FALSE)
frequency <- colSums(dfm(words, tolower = FALSE))
ranked <- names(sort(frequency[frequency >= 5], decreasing = TRUE))
counts <- as(counts[ranked, head(ranked, 10000)], "CsparseMatrix")
if (length(arguments) > 1) {
  for (part in c("i", "p", "x")) writeBin(slot(counts, part), file.path(arguments[2], part))
}
