render_scenes_deps = [cli_dep, optics_dep, shore_cases_dep]
render_scenes_lib = static_library('ob_render_scenes', files('beach.c', 'look.c', 'sea.c'),
  dependencies: render_scenes_deps)
render_scenes_dep = declare_dependency(link_with: render_scenes_lib,
  dependencies: render_scenes_deps)

render_dep = declare_dependency(sources: files('beach_form.c', 'field.c', 'frames.c', 'map.c'),
  dependencies: [render_scenes_dep, picture_dep])
