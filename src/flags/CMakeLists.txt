find_package(Boost CONFIG REQUIRED COMPONENTS program_options)
ivory_library(flags USES notation LINKS Boost::program_options)
