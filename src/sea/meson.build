sea_deps = [cl_dep, fft_dep, model_dep, openmp]
sea_lib = static_library('ob_sea',
  files(
    'components.c',
    'direct.c',
    'dispersion.c',
    'draw.c',
    'fused.c',
    'packed.c',
    'rates.c',
    'readback.c',
    'rings.c',
    'sea.c',
    'spectrum.c',
    'stages.c',
    'state.c',
    'system.c',
    'table.c',
    'tuning.c',
  ),
  dependencies: sea_deps)
sea_dep = declare_dependency(link_with: sea_lib, dependencies: sea_deps)
