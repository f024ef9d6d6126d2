harness_deps = [sea_dep, reference_dep, compare_dep, declare_dependency(include_directories: '..')]
harness_deps += surface_dep
harness_deps += ensemble_dep
harness_deps += probe_dep
harness_lib = static_library('ob_harness',
  files(
    'checks.c',
    'ensemble_checks.c',
    'parts.c',
    'point_checks.c',
    'probe_checks.c',
    'rows.c',
    'sea_checks.c',
    'subject.c',
    'surface_checker.c',
    'surface_checks.c',
    'surface_reference.c',
  ),
  dependencies: harness_deps)
harness_dep = declare_dependency(link_with: harness_lib, dependencies: harness_deps)
