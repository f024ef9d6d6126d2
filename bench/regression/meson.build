regression_deps = [timing_dep, compare_dep, json_dep]
regression_lib = static_library('ob_regression',
  files(
    'saved_sweep.c',
    'speed.c',
  ),
  dependencies: regression_deps)
regression_dep = declare_dependency(link_with: regression_lib, dependencies: regression_deps)
