ivory_tests(drill USES drill)
