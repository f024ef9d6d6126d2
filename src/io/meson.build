text_file_deps = [core_dep, dependency('zlib')]
text_file_lib = static_library('ob_text_file', 'text_file.c', dependencies: text_file_deps)
text_file_dep = declare_dependency(link_with: text_file_lib, dependencies: text_file_deps)

subdir('spectra')

atomic_file_lib = static_library('ob_atomic_file', 'atomic_file.c', dependencies: core_dep)
atomic_file_dep = declare_dependency(link_with: atomic_file_lib, dependencies: core_dep)

json_deps = [dependency('jansson', version: '>=2.13'), text_file_dep]
json_lib = static_library('ob_json', 'json.c', dependencies: json_deps)
json_dep = declare_dependency(link_with: json_lib, dependencies: json_deps)

tuning_file_deps = [json_dep, model_dep]
tuning_file_lib = static_library('ob_tuning_file', 'tuning_file.c', dependencies: tuning_file_deps)
tuning_file_dep = declare_dependency(link_with: tuning_file_lib, dependencies: tuning_file_deps)

points_file_lib = static_library('ob_points_file', 'points_file.c', dependencies: spectrum_file_dep)
points_file_dep = declare_dependency(link_with: points_file_lib, dependencies: spectrum_file_dep)

staged_folder_deps = [atomic_file_dep, json_dep]
staged_folder_lib = static_library('ob_staged_folder', 'staged_folder.c',
  dependencies: staged_folder_deps)
staged_folder_dep = declare_dependency(link_with: staged_folder_lib,
  dependencies: staged_folder_deps)

series_file_lib = static_library('ob_series_file', 'series_file.c', dependencies: spectrum_file_dep)
series_file_dep = declare_dependency(link_with: series_file_lib, dependencies: spectrum_file_dep)
