ivory_library(session USES player formats review drill)
