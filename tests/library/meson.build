library_test_deps = [test_dep, oceanbench_dep, oceanbench_reference_dep]
test('library_host', executable('test_host', 'test_host.c', dependencies: library_test_deps),
  suite: 'library', kwargs: host_test)
test('library_sea', with_device,
  args: executable('test_sea', 'test_sea.c', export_dynamic: true,
    dependencies: [library_test_deps, dependency('OpenCL'), cc.find_library('dl', required: false)]),
  suite: ['library', 'device'], kwargs: device_test)
