optics_deps = [surf_dep, surface_dep]
optics_lib = static_library('ob_optics',
  files(
    'beach.c',
    'open_sea.c',
    'points.c',
    'scene.c',
    'waves.c',
  ),
  dependencies: optics_deps)
optics_dep = declare_dependency(link_with: optics_lib, dependencies: optics_deps)
