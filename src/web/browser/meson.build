# The page's player is the core once more, compiled to WebAssembly.
page_files = []
web = get_option('web')
clang = find_program('clang', required: web)
wasm = ['--target=wasm32-wasi', '-msimd128', '-mbulk-memory', '-mnontrapping-fptoint']
if clang.found()
  trial = run_command(clang, wasm, '-x', 'c', '/dev/null', '-mexec-model=reactor', '-o',
    meson.current_build_dir() / 'trial.wasm', check: false)
  web = web.require(trial.returncode() == 0,
    error_message: 'web pages need lld, wasi-libc and the wasm32 runtime of clang')
endif

if clang.found() and web.allowed()
  compile = generator(clang,
    output: '@PLAINNAME@.o',
    depfile: '@PLAINNAME@.d',
    arguments: wasm + ['-std=c17', '-O2', '-DNDEBUG', '-D_GNU_SOURCE', '-ffp-contract=off',
      '-fno-math-errno', '-fvisibility=hidden', '-I' + meson.project_source_root() / 'src',
      '-idirafter', cglm.get_variable(pkgconfig: 'includedir'),
      '-MD', '-MF', '@DEPFILE@', '-c', '@INPUT@', '-o', '@OUTPUT@'],
  )
  player = custom_target('player',
    input: compile.process(core_sources, 'exports.c',
      preserve_path_from: meson.project_source_root() / 'src'),
    output: 'player.wasm',
    command: [clang, wasm, '-mexec-model=reactor', '@INPUT@', '-o', '@OUTPUT@',
      '-Wl,--export-dynamic,--allow-undefined,--strip-all,--stack-first,-z,stack-size=4194304'],
  )
  page_files = [
    files('page.css', 'page.html', 'page.js'),
    custom_target('packed-player',
      input: player,
      output: 'player.base64',
      command: [python, files('pack.py'), '@INPUT@', '@OUTPUT@'],
    ),
  ]
endif
