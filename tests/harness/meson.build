foreach name : ['norms', 'pairing', 'planner', 'timing']
  test(name,
    executable('test_' + name, 'test_@0@.c'.format(name),
      dependencies: [test_dep, bench_dep]),
    suite: 'harness', kwargs: host_test)
endforeach
