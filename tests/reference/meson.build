reference_test_deps = [test_dep, reference_dep]
reference_fixtures = files('fixtures.c', 'seas.c')

foreach name : ['dispersion', 'noise', 'spectrum', 'spreading', 'table', 'variance', 'frame',
                'physics', 'published', 'surface', 'foam', 'statistics', 'sums', 'record', 'probe',
                'hull']
  test('reference-' + name,
    executable('test_' + name, 'test_' + name + '.c',
      sources: reference_fixtures, dependencies: reference_test_deps),
    suite: 'reference', kwargs: host_test)
endforeach
