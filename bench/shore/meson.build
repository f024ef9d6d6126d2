shore_benchmarks_deps = [shore_reference_dep, declare_dependency(include_directories: '..')]
shore_benchmarks_lib = static_library('ob_shore_benchmarks',
  files(
    'benchmarks.c',
    'benchmarks_reference.c',
    'benchmarks_solitary.c',
    'benchmarks_trial.c',
  ),
  dependencies: shore_benchmarks_deps)
shore_benchmarks_dep = declare_dependency(link_with: shore_benchmarks_lib,
  dependencies: shore_benchmarks_deps)
