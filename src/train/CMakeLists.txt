# Its teachers are child processes, which platform offers only on POSIX systems.
if(WIN32)
    return()
endif()

find_package(Boost CONFIG REQUIRED COMPONENTS program_options)

ivory_library(train USES search notation LINKS Boost::program_options)
ivory_tiered(train fit/kernels.tier.cpp)
foreach(tier IN LISTS IVORY_TIERS)
    # Without errno to set, a loop of square roots can be vectorised.
    target_compile_options(ivory_train_${tier} PRIVATE -fno-math-errno -fno-trapping-math)
endforeach()
ivory_executable(engine-train SOURCES main.cpp USES train)
