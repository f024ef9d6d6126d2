surface_lib = static_library('ob_surface',
  files(
    'foam.c',
    'points.c',
    'sampling.c',
    'surface.c',
  ),
  dependencies: sea_dep)
surface_dep = declare_dependency(link_with: surface_lib, dependencies: sea_dep)
