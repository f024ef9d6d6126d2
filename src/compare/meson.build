compare_deps = [core_dep, openmp]
compare_lib = static_library('ob_compare',
  files(
    'digest.c',
    'norms.c',
    'shore_tolerance.c',
    'surf_tolerance.c',
    'surface_tolerance.c',
    'tolerance.c',
  ),
  dependencies: compare_deps)
compare_dep = declare_dependency(link_with: compare_lib, dependencies: compare_deps)
