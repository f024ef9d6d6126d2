project('ocean-bench', 'c',
  version: '0.1.0',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'])

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE', '-DCL_TARGET_OPENCL_VERSION=120',
  '-DOB_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments('-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla',
                             '-fno-math-errno'),
  language: 'c')

if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

libm = cc.find_library('m', required: false)
openmp = dependency('openmp')
python = find_program('python3')

# A custom_target's command; add '--symbol', NAME, '--root', FOLDER.
embed = [python, files('tools/embed.py'), '@INPUT@', '--output', '@OUTPUT@']

subdir('data')
subdir('kernels')
subdir('src')
subdir('reference')
subdir('bench')
subdir('tests')
