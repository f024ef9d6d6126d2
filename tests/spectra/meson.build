spectra_fixture = static_library('spectra_fixture', 'fixture.c',
  dependencies: test_dep)
foreach name : ['any_format', 'csv', 'ndbc', 'swan', 'public_data']
  test('spectra_' + name,
    executable('test_spectra_' + name, 'test_' + name + '.c', link_with: spectra_fixture,
      dependencies: [test_dep]),
    suite: 'input', kwargs: host_test)
endforeach
if get_option('netcdf').allowed()
  foreach name : ['netcdf', 'conversions']
    test('spectra_' + name, system_python, args: files('test_' + name + '.py'), suite: 'input',
      kwargs: host_test)
  endforeach
endif
