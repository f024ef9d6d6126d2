spectra_fixture = files('fixture.c')
foreach name : ['any_format', 'csv', 'ndbc', 'swan', 'public_data']
  test('spectra_' + name,
    executable('test_spectra_' + name, 'test_' + name + '.c', sources: spectra_fixture,
      dependencies: [test_dep]),
    suite: 'input', kwargs: host_test)
endforeach
