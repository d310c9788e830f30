ivory_library(drill USES review formats)
