timing_deps = [sea_dep, declare_dependency(include_directories: '..')]
timing_lib = static_library('ob_timing',
  files(
    'fit.c',
    'sampler.c',
    'statistics.c',
    'yardsticks.c',
  ),
  dependencies: timing_deps)
timing_dep = declare_dependency(link_with: timing_lib, dependencies: timing_deps)
