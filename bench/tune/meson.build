tune_deps = [sea_dep, declare_dependency(include_directories: '..')]
tune_lib = static_library('ob_tune',
  files(
    'candidates.c',
  ),
  dependencies: tune_deps)
tune_dep = declare_dependency(link_with: tune_lib, dependencies: tune_deps)
