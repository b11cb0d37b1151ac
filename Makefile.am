# The flags for curses name an older POSIX.
AM_CPPFLAGS = -I$(top_srcdir)/src -I$(top_srcdir) $(REQUIRED_CFLAGS) \
	$(CURSES_CFLAGS) -U_XOPEN_SOURCE -D_XOPEN_SOURCE=700 \
	-D_FILE_OFFSET_BITS=64 -DPKGDATADIR='"$(pkgdatadir)"'
AM_CFLAGS = -std=c11 -pthread $(WARNING_CFLAGS)
CORE_LIBS = liboptscope.a $(REQUIRED_LIBS) -lm

# Each folder lists its own files in files.am.
noinst_LIBRARIES = liboptscope.a
liboptscope_a_SOURCES =
include src/app/files.am
include src/base/files.am
include src/capture/files.am
include src/catalog/files.am
include src/core/files.am
include src/hotspots/files.am
include src/input/files.am
include src/load/files.am
include src/machine/files.am
include src/profile/files.am
include src/pypy/files.am
include src/regexps/files.am
include src/remarks/files.am
include src/report/files.am
include src/rpython/files.am
include src/table/files.am

bin_PROGRAMS = optscope
optscope_LDFLAGS = $(STATIC_LDFLAGS)
optscope_LDADD = $(CORE_LIBS) $(CURSES_LIBS)
optscope_SOURCES =
include tui/files.am

# The glossary, the advice and a terminal's description are compiled in, so the program works alone.
CAPTURE_TOOLS = data/capture/gcc.sh data/capture/preload.cjs data/capture/rustc.sh \
	data/capture/sitecustomize.py data/capture/trace-calls.cjs
EMBEDDED_FILES = $(CAPTURE_TOOLS) data/html/page.css data/html/page.js
EMBEDDED_BYTES = $(EMBEDDED_FILES:=.inc)
BUILT_SOURCES = data/advice.inc data/findings.inc data/remarks.inc data/terminal.inc $(EMBEDDED_BYTES) \
	data/capture/intercept.inc
CLEANFILES = $(BUILT_SOURCES)
EXTRA_DIST = data/advice.tsv data/remarks.tsv data/glossary.awk

data/advice.inc data/remarks.inc: data/advice.tsv data/remarks.tsv data/glossary.awk
	$(AM_V_GEN)$(MKDIR_P) data && \
	$(AWK) -f $(srcdir)/data/glossary.awk $(srcdir)/$(@:.inc=.tsv) > $@.tmp && mv $@.tmp $@

EXTRA_DIST += data/findings.txt data/findings.awk
data/findings.inc: data/findings.txt data/findings.awk
	$(AM_V_GEN)$(MKDIR_P) data && \
	$(AWK) -f $(srcdir)/data/findings.awk $(srcdir)/data/findings.txt > $@.tmp && mv $@.tmp $@

# So are the scripts that --run gives to GCC, Node.js, rustc and PyPy, and the parts of the HTML page.
EXTRA_DIST += $(EMBEDDED_FILES)
$(EMBEDDED_BYTES): $(EMBEDDED_FILES)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && od -An -v -tu1 $(srcdir)/$(@:.inc=) | \
	sed 's/[0-9][0-9]*/&,/g' > $@.tmp && mv $@.tmp $@

# And the library that --build loads into other programs, which is why it does not get CFLAGS.
EXTRA_DIST += data/capture/intercept.c
CLEANFILES += data/capture/intercept.so
data/capture/intercept.inc: data/capture/intercept.c src/capture/intercept.h
	$(AM_V_GEN)$(MKDIR_P) data/capture && \
	$(CC) -I$(srcdir)/src -std=c11 $(WARNING_CFLAGS) -O2 -fPIC -shared -s -o $(@:.inc=.so) \
		$(srcdir)/data/capture/intercept.c -ldl && \
	od -An -v -tu1 $(@:.inc=.so) | sed 's/[0-9][0-9]*/&,/g' > $@.tmp && mv $@.tmp $@

# The bytes of a value for TERMINFO; none where infocmp is missing or too old.
data/terminal.inc:
	$(AM_V_GEN)$(MKDIR_P) data && infocmp -0 -q -Q2 screen-256color 2>/dev/null | tr -d '\n' | \
	od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g' > $@.tmp && mv $@.tmp $@

dist_man_MANS = man/optscope.1 man/optscope-formats.7
EXTRA_DIST += ARCHITECTURE.md NEWS README.md data/screenshot.svg

examplesdir = $(pkgdatadir)/examples
dist_examples_DATA = data/examples/grid.c data/examples/names.js data/examples/scale.c

demodir = $(pkgdatadir)/demo
demo_beforedir = $(demodir)/before
demo_afterdir = $(demodir)/after
demo_pypydir = $(demodir)/pypy
dist_demo_pypy_DATA = data/demo/pypy/jit.log.gz data/demo/pypy/orders.py data/demo/pypy/perf.data
dist_demo_DATA = data/demo/README
dist_demo_before_DATA = \
	data/demo/before/before.py \
	data/demo/before/console.log \
	data/demo/before/jit.log.gz \
	data/demo/before/kernels.c \
	data/demo/before/kernels \
	data/demo/before/kernels.opt.yaml.gz \
	data/demo/before/logscan.js \
	data/demo/before/logscan.trace.gz \
	data/demo/before/per-graph.txt \
	data/demo/before/perf.data \
	data/demo/before/workload.c
dist_demo_after_DATA = \
	data/demo/after/after.py \
	data/demo/after/console.log \
	data/demo/after/jit.log.gz \
	data/demo/after/kernels.c \
	data/demo/after/kernels \
	data/demo/after/kernels.opt.yaml.gz \
	data/demo/after/logscan.js \
	data/demo/after/logscan.trace.gz \
	data/demo/after/per-graph.txt \
	data/demo/after/perf.data \
	data/demo/after/workload.c

# It holds the folder of the examples, which changes with the prefix.
src/app/demo.$(OBJEXT): Makefile

# Until it is installed, the program looks for the examples beside itself.
all-local:
	@test -d data/demo || { $(MKDIR_P) data && rm -f data/demo && \
		$(LN_S) "$(abs_srcdir)/data/demo" data/demo; }

distclean-local:
	test ! -h data/demo || rm data/demo

uninstall-hook:
	-rmdir '$(DESTDIR)$(demo_beforedir)' '$(DESTDIR)$(demo_afterdir)' \
		'$(DESTDIR)$(demo_pypydir)' '$(DESTDIR)$(demodir)' '$(DESTDIR)$(examplesdir)' \
		'$(DESTDIR)$(pkgdatadir)'

bashcompletiondir = $(datadir)/bash-completion/completions
zshcompletiondir = $(datadir)/zsh/site-functions
dist_bashcompletion_DATA = data/completion/optscope
dist_zshcompletion_DATA = data/completion/_optscope

# Each test program is one file, linked with the support code.
if CAN_CHECK
check_LIBRARIES = libsupport.a
libsupport_a_CPPFLAGS = $(AM_CPPFLAGS) $(CHECK_CFLAGS) \
	-DTEST_SOURCE_DIR='"$(abs_top_srcdir)"' -DTEST_BUILD_DIR='"$(abs_top_builddir)"'
libsupport_a_SOURCES =
include tests/support/files.am

LDADD = libsupport.a $(CORE_LIBS) $(CHECK_LIBS)
check_PROGRAMS =
include tests/app/files.am
include tests/base/files.am
include tests/capture/files.am
include tests/core/files.am
include tests/hotspots/files.am
include tests/input/files.am
include tests/load/files.am
include tests/machine/files.am
include tests/profile/files.am
include tests/pypy/files.am
include tests/regexps/files.am
include tests/remarks/files.am
include tests/report/files.am
include tests/rpython/files.am
include tests/table/files.am
include tests/tui/files.am
TESTS = $(check_PROGRAMS)
LOG_COMPILER = $(srcdir)/tests/run-test
# The tally reads this form.
AM_TESTS_ENVIRONMENT = export CMOCKA_MESSAGE_OUTPUT=STDOUT;

# They hold the paths of the two trees.
$(libsupport_a_OBJECTS): Makefile

screenshot: all
	$(MAKE) $(AM_MAKEFLAGS) tests/tui/screenshot_test
	DRAW_SCREENSHOT=1 tests/tui/screenshot_test

# After make check: the logs that show failures, and a count of tests and not of programs.
tally:
	@$(AWK) -f $(srcdir)/tests/tally.awk $(TEST_LOGS)
else
check-local:
	@echo "make check needs cmocka and libvterm; install them and run configure again" >&2; exit 1
endif

EXTRA_DIST += .clang-format .clang-tidy quickstart tests/fixtures tests/run-test tests/tally.awk \
	tests/includes.awk tests/wordings.awk

# Files are found and not listed, so that none escapes. LINTED=FILE... picks some.
LINTED = $$(find data/capture src tui tests -name '*.[ch]' ! -path 'tests/fixtures/*' \
	! -path 'tests/bench/*')
LINT_JOBS = 1
.PHONY: format lint screenshot tally
format:
	$(AM_V_at)cd $(srcdir) && clang-format -i $(LINTED)

lint: $(BUILT_SOURCES) config.h
	$(AM_V_at)cd $(srcdir) && clang-format --dry-run --Werror $(LINTED)
	$(AM_V_at)cd $(srcdir) && $(AWK) -f tests/includes.awk $(LINTED)
	$(AM_V_at)cd $(srcdir) && $(AWK) -f tests/wordings.awk data/findings.txt $$(find src -name '*.c')
	$(AM_V_at)(cd $(srcdir) && printf '%s\n' $(LINTED)) | sed -n '/\.c$$/p' | \
	xargs -P $(LINT_JOBS) -I @ clang-tidy --quiet $(srcdir)/@ -- -I. $(libsupport_a_CPPFLAGS) \
		$(AM_CFLAGS) -fno-caret-diagnostics

# For clangd, which finds it in build/. Every file has the same flags.
.PHONY: compile_commands.json
CLEANFILES += compile_commands.json
compile_commands.json: $(BUILT_SOURCES) config.h
	$(AM_V_GEN)flags=$$(printf '%s\n' $(DEFS) -I. $(libsupport_a_CPPFLAGS) $(CPPFLAGS) $(AM_CFLAGS) | \
		sed 's/["\\]/\\&/g; s/.*/"&",/' | tr -d '\n'); lead='['; \
	for file in $$(cd $(srcdir) && echo $(LINTED)); do case $$file in *.c) \
		printf '%s{"directory": "%s", "file": "%s", "arguments": ["cc",%s"-c","%s"]}\n' "$$lead" \
			"$(abs_builddir)" "$(srcdir)/$$file" "$$flags" "$(srcdir)/$$file"; lead=,;; \
	esac; done > $@ && echo ']' >> $@

# libFuzzer needs clang, whatever CC is, so the library is compiled again. Each .fo follows its .o,
# and with it that object's headers. FUZZ_RUNS is for each format.
FUZZ_CC = clang
FUZZ_RUNS = 10000
FUZZ_SEED = 1
FUZZ_COMPILE = $(FUZZ_CC) $(DEFS) -I. $(AM_CPPFLAGS) $(CPPFLAGS) $(AM_CFLAGS) -O1 -g \
	-fsanitize=address,undefined -fno-sanitize-recover=all
FUZZ_OBJECTS = $(liboptscope_a_OBJECTS:.o=.fo)
FUZZERS = tests/fuzz/code_fuzz tests/fuzz/filter_fuzz tests/fuzz/readers_fuzz
EXTRA_DIST += $(FUZZERS:=.c) tests/fuzz/run
CLEANFILES += $(FUZZ_OBJECTS) $(FUZZERS)
SUFFIXES = .fo

.o.fo:
	$(AM_V_GEN)$(FUZZ_COMPILE) -fsanitize=fuzzer-no-link -c -o $@ $(srcdir)/$*.c

$(FUZZERS): $(FUZZERS:=.c) $(FUZZ_OBJECTS)
	$(AM_V_GEN)$(MKDIR_P) tests/fuzz && $(FUZZ_COMPILE) -fsanitize=fuzzer $(LDFLAGS) -o $@ \
		$(srcdir)/$@.c $(FUZZ_OBJECTS) $(REQUIRED_LIBS) -lm

.PHONY: fuzz
fuzz: all
	$(AM_V_at)$(MAKE) $(AM_MAKEFLAGS) $(FUZZERS)
	$(AM_V_at)$(srcdir)/tests/fuzz/run $(srcdir) -runs=$(FUZZ_RUNS) -seed=$(FUZZ_SEED)

clean-local:
	rm -rf fuzz-work

# BENCH_INPUTS names remark files and traces; without it, they are made. RELEASED is a build to compare with.
EXTRA_DIST += tests/bench/README.md tests/bench/bench.py tests/bench/builds.py tests/bench/inputs.py \
	tests/bench/keys.py tests/bench/pypy.py tests/bench/pypy_advice.py tests/bench/pypy_libraries.py tests/bench/patterns.cjs tests/bench/programs.py
.PHONY: bench
bench: all
	$(AM_V_at)python3 -B $(srcdir)/tests/bench/bench.py optscope $${RELEASED:+--beside "$$RELEASED"} $(BENCH_INPUTS)
	$(AM_V_at)python3 -B $(srcdir)/tests/bench/builds.py optscope

# BENCH_PROGRAMS names some of the files in tests/bench/advice.
EXTRA_DIST += tests/bench/advice.py tests/bench/advice
.PHONY: bench-advice
bench-advice: all
	$(AM_V_at)python3 -B $(srcdir)/tests/bench/advice.py optscope $(BENCH_PROGRAMS)

# Likewise for those in tests/fixtures/causes, and then what profiles cost.
EXTRA_DIST += tests/bench/causes.py tests/bench/profiles.py
.PHONY: bench-causes bench-profiles
bench-causes: all
	$(AM_V_at)python3 -B $(srcdir)/tests/bench/causes.py optscope $(BENCH_PROGRAMS)

bench-profiles: all
	$(AM_V_at)python3 -B $(srcdir)/tests/bench/profiles.py optscope

.PHONY: bench-patterns
bench-patterns: all
	$(AM_V_at)"$${NODE26:-node}" $(srcdir)/tests/bench/patterns.cjs optscope bench-patterns
