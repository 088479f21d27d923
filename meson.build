project('ndview', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=c17', 'buildtype=release', 'warning_level=3'],
)

cc = meson.get_compiler('c')
python = find_program('python3')

# Without contraction into fused multiply-adds, a cut gives the same digits on every processor.
add_project_arguments('-D_GNU_SOURCE', '-ffp-contract=off', '-fno-math-errno', '-fno-trapping-math',
  language: 'c')
strict = cc.get_supported_arguments('-Wconversion', '-Wshadow', '-Wstrict-prototypes',
  '-Wmissing-prototypes', '-Wcast-qual', '-Wformat=2', '-Wvla', '-Wundef', '-Wwrite-strings',
  '-Wno-format-truncation')

libraries = [dependency('threads'), cc.find_library('m')]
foreach name : ['sdl2', 'SDL2_ttf', 'fontconfig', 'libcjson', 'libisal', 'spng', 'gmp']
  libraries += dependency(name, include_type: 'system')
endforeach
libraries += dependency('cglm', include_type: 'system').partial_dependency(compile_args: true)

glad_source = custom_target('glad',
  output: ['glad.c', 'glad.h'],
  command: [python, files('src/render/gl/loader.py'), find_program('glad'), '@OUTPUT@'],
)
glad = declare_dependency(
  sources: glad_source[1],
  link_with: static_library('glad', glad_source, c_args: '-w'),
  include_directories: include_directories('.'),
)

subdir('shaders')
subdir('polytopes')
subdir('src')

ndview = executable('ndview', 'src/main.c',
  get_option('b_sanitize').contains('address') ? 'tests/keep_drivers.c' : [],
  c_args: [strict, '-DNDVIEW_VERSION="@0@"'.format(meson.project_version())],
  dependencies: core,
  install: true,
)

data = get_option('datadir')
install_data('src/ndview.desktop', install_dir: data / 'applications')
foreach shell, place : {'bash': ['bash-completion/completions', 'ndview.bash'],
                        'zsh': ['zsh/site-functions', '_ndview'],
                        'fish': ['fish/vendor_completions.d', 'ndview.fish']}
  custom_target(shell + '-completions',
    command: [ndview, '--completions', shell],
    capture: true,
    output: place[1],
    install: true,
    install_dir: data / place[0],
  )
endforeach

subdir('man')
subdir('tests')
