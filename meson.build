project('ocean-bench', 'c',
  version: '0.2.0',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'])

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE', '-DCL_TARGET_OPENCL_VERSION=120',
  '-DOB_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments('-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla',
                             '-Werror=switch', '-fno-math-errno'),
  language: 'c')

if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

libm = cc.find_library('m', required: false)
openmp = dependency('openmp')
python = find_program('python3')
fs = import('fs')
pkgconfig = import('pkgconfig')

with_program = get_option('program').disable_auto_if(meson.is_subproject()).allowed()
with_tests = get_option('tests').disable_auto_if(meson.is_subproject()).require(with_program,
  error_message: 'the tests need -Dprogram=enabled').allowed()

# All that is missing is named at once, since pip shows nothing else. A parent project may bring its
# own.
needed = {'OpenCL': 'ocl-icd-opencl-dev', 'jansson': 'libjansson-dev', 'zlib': 'zlib1g-dev'}
if with_program
  needed += {'fftw3': 'libfftw3-dev', 'hdf5': 'libhdf5-dev', 'libpng': 'libpng-dev'}
endif
missing = []
foreach name, package : meson.is_subproject() ? {} : needed
  if not dependency(name, required: false).found()
    missing += package
  endif
endforeach
if missing.length() > 0
  if not find_program('pkg-config', 'pkgconf', required: false).found()
    missing += 'pkg-config'
  endif
  error('system libraries are missing; on Debian or Ubuntu run: apt install', ' '.join(missing))
endif
fftw = dependency('fftw3', required: with_program ? true : get_option('reference'))

# A custom_target's command; add '--symbol', NAME, '--root', FOLDER.
embed = [python, files('tools/embed.py'), '@INPUT@', '--output', '@OUTPUT@']

subdir('data')
subdir('kernels')
subdir('shaders')
subdir('src')
if fftw.found()
  subdir('reference')
endif
if with_program
  subdir('bench')
  subdir('python/oceanbench')
endif
if with_tests
  subdir('tests')
endif
