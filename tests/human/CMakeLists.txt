ivory_tests(human USES human notation)
