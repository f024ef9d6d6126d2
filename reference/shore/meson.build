shore_reference_deps = [shore_cases_dep, openmp, declare_dependency(include_directories: '../..')]
shore_reference_lib = static_library('ob_shore_reference',
  files(
    'boundary.c',
    'exact.c',
    'flux.c',
    'grid.c',
    'groups.c',
    'shore.c',
    'sources.c',
    'stage.c',
  ),
  dependencies: shore_reference_deps)
shore_reference_dep = declare_dependency(link_with: shore_reference_lib,
  dependencies: shore_reference_deps)
