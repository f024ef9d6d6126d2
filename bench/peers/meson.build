peers_deps = [device_dep, bench_include]
peers_sources = files('frame.c', 'peers.c', 'search.c')
peers_args = []
peers_libs = []
peers_built = []

vkfft_args = ['-DVKFFT_BACKEND=3', '-DCL_TARGET_OPENCL_VERSION=120']
has_vkfft = false
if get_option('vkfft').allowed() and meson.can_run_host_binaries()
  probe = cc.run(files('vkfft_probe.c'), args: vkfft_args, name: 'VkFFT 1.2 or 1.3',
    dependencies: [dependency('OpenCL'), libm])
  has_vkfft = probe.compiled() and probe.returncode() == 0
endif
if get_option('vkfft').require(has_vkfft,
    error_message: 'install vkFFT.h 1.2.17 to 1.3 (Debian: libvkfft-dev)').allowed()
  peers_built += 'vkfft'
  peers_sources += files('vkfft.c')
  has_groups = cc.has_member('VkFFTConfiguration', 'groupedBatch', prefix: '#include <vkFFT.h>',
    args: vkfft_args)
  peers_args += vkfft_args + ['-DVKFFT_GROUPS=@0@'.format(has_groups.to_int())]
  peers_libs += static_library('ob_vkfft_generator', 'vkfft_generator.c',
    c_args: vkfft_args + ['-w', '-fno-sanitize=all'], dependencies: peers_deps,
    override_options: ['optimization=0', 'debug=false'])
endif

# Only CUDA's headers are needed here: its libraries are loaded when the peer is asked for.
nvcc = find_program('nvcc', required: false)
cuda_roots = nvcc.found() ? [fs.parent(fs.parent(nvcc.full_path()))] : []
cuda_root = ''
foreach root : cuda_roots + ['/usr/local/cuda', '/opt/cuda', '/usr']
  if cuda_root == '' and fs.is_file(root / 'include/cufft.h') and fs.is_file(root / 'include/cuda.h')
    cuda_root = root
  endif
endforeach
if get_option('cufft').require(cuda_root != '',
    error_message: 'install the CUDA toolkit and put its nvcc on the PATH').allowed()
  peers_built += 'cufft'
  peers_sources += files('cuda_loader.c', 'cufft.c')
  peers_args += ['-idirafter', cuda_root / 'include',
    '-DCUDA_LIBRARY_DIR="@0@"'.format(cuda_root / 'lib64')]
  peers_deps += cc.find_library('dl', required: false)
endif

fftwf = dependency('fftw3f', required: get_option('fftw_peer'))
if fftwf.found()
  peers_built += 'fftw'
  peers_sources += files('fftw.c')
  peers_deps += fftwf
  line_targets = {'portable': []}
  if host_machine.cpu_family() == 'x86_64'
    line_targets += {'avx2': ['-mavx2', '-mfma', '-mf16c']}
  endif
  foreach name, flags : line_targets
    peers_libs += static_library('ob_host_lines_' + name, 'host_lines.c',
      c_args: flags + ['-DHOST_LINES=host_lines_' + name, '-ffp-contract=fast', '-fno-trapping-math'],
      dependencies: peers_deps, override_options: ['optimization=3'])
  endforeach
endif

foreach name : ['vkfft', 'cufft', 'fftw']
  peers_args += '-D@0@_PEER=@1@'.format(name.to_upper(),
    name in peers_built ? '&@0@_peer'.format(name) : 'NULL')
endforeach
peers_lib = static_library('ob_peers', peers_sources, c_args: peers_args, link_with: peers_libs,
  dependencies: peers_deps)
peers_dep = declare_dependency(link_with: peers_lib, dependencies: peers_deps)
