library_test_deps = [test_dep, oceanbench_dep, oceanbench_reference_dep]
test('library_host', executable('test_host', 'test_host.c', dependencies: library_test_deps),
  suite: 'library', kwargs: host_test)
test('library_sea', with_device,
  args: executable('test_sea', 'test_sea.c', export_dynamic: true,
    dependencies: [library_test_deps, dependency('OpenCL'), cc.find_library('dl', required: false)]),
  suite: ['library', 'device'], kwargs: device_test)
test('library_engines', with_device,
  args: executable('test_engines', 'test_engines.c',
    dependencies: [library_test_deps, dependency('OpenCL')]),
  suite: ['library', 'device'], kwargs: device_test)
test('library_documents', python, args: files('test_documents.py'), suite: 'library',
  kwargs: host_test)
test('library_subproject', python, args: files('test_subproject.py'), suite: 'library',
  kwargs: host_test)

# A program that loads a sanitized library must be sanitized too.
if get_option('b_sanitize') == 'none' and not meson.is_subproject()
  test('library_installed', with_device,
    args: [python.full_path(), files('test_installed.py'), cc.cmd_array()],
    suite: ['library', 'device'], timeout: device_test['timeout'],
    env: program_env + {'BUILD_ROOT': meson.project_build_root()},
    depends: [ocean_bench, oceanbench_lib, oceanbench_reference_lib, printed_files])
endif
