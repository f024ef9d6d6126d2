foreach name : ['hermite', 'section', 'peel', 'maps', 'decay']
  test('surf-reference-' + name,
    executable('test_surf_' + name, 'test_' + name + '.c',
      dependencies: [test_dep, surf_reference_dep]),
    suite: 'surf', kwargs: host_test)
endforeach
