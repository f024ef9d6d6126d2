check = dependency('check')
test_args = ['-DTEST_SOURCE_DIR="@0@"'.format(meson.project_source_root())]
test_support_lib = static_library('test_support', 'support/main.c', 'support/data.c',
  c_args: test_args, dependencies: [check, core_dep])
test_dep = declare_dependency(link_with: test_support_lib, dependencies: [check, core_dep],
  include_directories: '.', compile_args: test_args)

# Host suites need no OpenCL device, and also run under the sanitizers.
subdir('reference')
subdir('input')
subdir('spectra')
subdir('output')
subdir('cli')
subdir('peers')
subdir('stats')
subdir('surface')
