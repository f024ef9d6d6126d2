optics_checks_deps = [harness_dep, optics_reference_dep, render_scenes_dep]
optics_checks_lib = static_library('ob_optics_checks',
  files(
    'cases.c',
    'function_checks.c',
    'picture_checks.c',
    'pixel_checks.c',
    'search_checks.c',
  ),
  dependencies: optics_checks_deps)
optics_checks_dep = declare_dependency(link_with: optics_checks_lib,
  dependencies: optics_checks_deps)

optics_commands_dep = declare_dependency(sources: files('family.c'),
  dependencies: optics_checks_dep)
