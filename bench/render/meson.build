render_dep = declare_dependency(
  sources: files(
    'beach.c',
    'beach_form.c',
    'field.c',
    'frames.c',
    'look.c',
    'map.c',
    'sea.c',
  ),
  dependencies: [optics_dep, picture_dep, shore_cases_dep])
