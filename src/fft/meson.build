fft_deps = [core_dep]
fft_lib = static_library('ob_fft',
  files(
    'planner.c',
    'twiddles.c',
  ),
  dependencies: fft_deps)
fft_dep = declare_dependency(link_with: fft_lib, dependencies: fft_deps)
