ivory_tests(tablebase USES formats search THREADED "*threads*")
