foreach name : ['water', 'lobes', 'sky', 'refraction', 'filtered', 'open_sea', 'beach']
  test('optics-reference-' + name,
    executable('test_optics_' + name, 'test_' + name + '.c',
      dependencies: [test_dep, reference_dep]),
    suite: 'optics', kwargs: host_test)
endforeach
