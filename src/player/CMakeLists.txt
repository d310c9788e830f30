ivory_library(player HOT USES search formats human)
