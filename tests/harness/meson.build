foreach name : ['norms', 'planner', 'timing']
  test(name,
    executable('test_' + name, 'test_@0@.c'.format(name),
      dependencies: [test_dep, harness_dep, regression_dep, tune_dep]),
    suite: 'harness', kwargs: host_test)
endforeach
