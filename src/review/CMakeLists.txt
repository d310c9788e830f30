ivory_library(review USES search formats human)
