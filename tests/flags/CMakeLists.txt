ivory_tests(flags USES flags)
