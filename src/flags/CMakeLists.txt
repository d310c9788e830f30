find_package(Boost REQUIRED COMPONENTS program_options)
ivory_library(flags USES notation LINKS Boost::program_options)
