surf_lib = static_library('ob_surf',
  files(
    'launches.c',
    'section.c',
    'step.c',
    'stepping.c',
    'surf.c',
  ),
  dependencies: shore_dep)
surf_dep = declare_dependency(link_with: surf_lib, dependencies: shore_dep)
