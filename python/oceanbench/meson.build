# The package is put together here in the build tree, so that PYTHONPATH=build/python imports it.
package_sources = files(
  '__init__.py',
  '_accessor.py',
  '_check.py',
  '_commands.py',
  '_datasets.py',
  '_device.py',
  '_errors.py',
  '_files.py',
  '_library.py',
  '_plots.py',
  '_probes.py',
  '_program.py',
  '_progress.py',
  '_report.py',
  '_scenario.py',
  '_sea.py',
  '_shore.py',
  '_spectra.py',
  '_values.py',
  'py.typed',
)
package_install = {}
if get_option('wheel')
  installation = import('python').find_installation(pure: false)
  installation.install_sources(package_sources, subdir: 'oceanbench')
  package_install = {'install': true, 'install_tag': 'python-runtime',
    'install_dir': installation.get_install_dir() / 'oceanbench'}
endif

python_package = [custom_target('python_sources', input: package_sources, output: '__init__.py',
  command: ['ln', '--symbolic', '--relative', '--force', '@INPUT@', '@OUTDIR@'],
  build_by_default: true)]
foreach name, built : {'liboceanbench.so': oceanbench_lib, 'ocean-bench': ocean_bench}
  python_package += custom_target('python_' + name, input: built, output: name,
    command: ['cp', '--remove-destination', '@INPUT@', '@OUTPUT@'], build_by_default: true,
    kwargs: package_install)
endforeach
alias_target('python-package', python_package)
