# Its teachers are child processes, which platform offers only on POSIX systems.
if(WIN32)
    return()
endif()

ivory_library(train HOT USES search formats flags player review)
ivory_tiered(train data/playout.tier.cpp fit/kernels.tier.cpp human/learner.tier.cpp)
foreach(tier IN LISTS IVORY_TIERS)
    # Without errno to set, a loop of square roots can be vectorised.
    target_compile_options(ivory_train_${tier} PRIVATE -fno-math-errno -fno-trapping-math)
endforeach()
ivory_executable(engine-train SOURCES main.cpp USES train)
