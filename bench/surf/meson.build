surf_checks_deps = [surf_dep, surf_reference_dep, harness_dep]
surf_checks_lib = static_library('ob_surf_checks',
  files('bores.c', 'checker.c', 'section_checks.c', 'tank.c'),
  dependencies: surf_checks_deps)
surf_checks_dep = declare_dependency(link_with: surf_checks_lib, dependencies: surf_checks_deps)

surf_commands_dep = declare_dependency(
  sources: files(
    'commands.c',
    'family.c',
    'options.c',
    'rider.c',
    'snapshots.c',
    'summary.c',
  ),
  dependencies: surf_checks_dep)
