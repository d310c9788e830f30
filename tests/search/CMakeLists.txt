ivory_tests(search USES search THREADED "*threads*")
