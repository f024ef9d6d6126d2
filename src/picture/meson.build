picture_deps = [atomic_file_dep, dependency('libpng', version: '>=1.6', include_type: 'system')]
picture_lib = static_library('ob_picture', files('../io/png.c', 'label.c', 'map.c', 'picture.c'),
  dependencies: picture_deps)
picture_dep = declare_dependency(link_with: picture_lib, dependencies: picture_deps)
