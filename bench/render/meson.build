render_dep = declare_dependency(
  sources: files(
    'field.c',
    'frames.c',
    'look.c',
    'map.c',
    'sea.c',
  ),
  dependencies: [optics_dep, picture_dep])
