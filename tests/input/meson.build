foreach name : ['option', 'presets', 'scenario']
  test(name, executable('test_' + name, 'test_@0@.c'.format(name),
    dependencies: [test_dep, reference_dep]), suite: 'input', kwargs: host_test)
endforeach
test('defaults', python, args: files('test_defaults.py'), suite: 'input', kwargs: host_test)
test('tables',
  executable('test_tables', 'test_tables.c', link_with: spectra_fixture, dependencies: test_dep),
  suite: 'input', kwargs: host_test)
