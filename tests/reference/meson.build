reference_test_deps = [test_dep, reference_dep]
reference_fixtures = static_library('reference_fixtures', 'fixtures.c', 'seas.c',
  dependencies: reference_test_deps)

foreach name : ['dispersion', 'noise', 'spectrum', 'spreading', 'table', 'variance', 'frame',
                'physics', 'published', 'surface', 'foam', 'statistics', 'sums', 'record', 'probe',
                'hull', 'design', 'design_lists', 'stream', 'design_public']
  test('reference-' + name,
    executable('test_' + name, 'test_' + name + '.c',
      link_with: reference_fixtures, dependencies: reference_test_deps),
    suite: 'reference', kwargs: host_test)
endforeach
