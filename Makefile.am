# The flags for curses name an older POSIX; macOS hides SIGWINCH from a program that names any.
AM_CPPFLAGS = -I$(top_srcdir)/src -I$(top_srcdir) $(REQUIRED_CFLAGS) $(OPTIONAL_CFLAGS) \
	$(CURSES_CFLAGS) -U_XOPEN_SOURCE -D_XOPEN_SOURCE=700 -D_DARWIN_C_SOURCE \
	-D_FILE_OFFSET_BITS=64 -DPKGDATADIR='"$(pkgdatadir)"'
AM_CFLAGS = -std=c11 -pthread $(WARNING_CFLAGS)
CORE_LIBS = liboptscope.a $(REQUIRED_LIBS) $(OPTIONAL_LIBS) -lm

noinst_LIBRARIES = liboptscope.a
liboptscope_a_SOURCES = \
	src/analysis/alignment.c \
	src/analysis/alignment.h \
	src/analysis/derived_counters.c \
	src/analysis/derived_counters.h \
	src/analysis/function_sizes.c \
	src/analysis/function_sizes.h \
	src/analysis/glossary.c \
	src/analysis/glossary.h \
	src/analysis/jit_aborts.c \
	src/analysis/jit_aborts.h \
	src/analysis/jit_guards.c \
	src/analysis/jit_guards.h \
	src/analysis/jit_listing.c \
	src/analysis/jit_listing.h \
	src/analysis/jit_loops.c \
	src/analysis/jit_loops.h \
	src/analysis/jit_phases.c \
	src/analysis/jit_phases.h \
	src/analysis/jit_places.c \
	src/analysis/jit_places.h \
	src/analysis/jit_symptoms.c \
	src/analysis/jit_symptoms.h \
	src/analysis/jit_walk.c \
	src/analysis/jit_walk.h \
	src/analysis/line_map.c \
	src/analysis/line_map.h \
	src/analysis/loop_nest.c \
	src/analysis/loop_nest.h \
	src/analysis/regexp_profile.c \
	src/analysis/regexp_profile.h \
	src/analysis/remark_facts.c \
	src/analysis/remark_facts.h \
	src/analysis/remark_pairing.c \
	src/analysis/remark_pairing.h \
	src/analysis/remark_prints.c \
	src/analysis/remark_prints.h \
	src/analysis/replay.c \
	src/analysis/replay.h \
	src/analysis/sequences.c \
	src/analysis/sequences.h \
	src/analysis/study.c \
	src/analysis/study.h \
	src/analysis/symbols.c \
	src/analysis/symbols.h \
	src/analysis/verdicts.c \
	src/analysis/verdicts.h \
	src/base/arena.c \
	src/base/arena.h \
	src/base/array.c \
	src/base/array.h \
	src/base/buffer.c \
	src/base/buffer.h \
	src/base/cancel.h \
	src/base/display.c \
	src/base/display.h \
	src/base/error.c \
	src/base/error.h \
	src/base/hash.h \
	src/base/intern.c \
	src/base/intern.h \
	src/base/memory.c \
	src/base/memory.h \
	src/base/number.c \
	src/base/number.h \
	src/base/parallel.c \
	src/base/parallel.h \
	src/base/path.c \
	src/base/path.h \
	src/base/regex.c \
	src/base/regex.h \
	src/base/sort.c \
	src/base/sort.h \
	src/base/text.c \
	src/base/text.h \
	src/base/utf8.c \
	src/base/utf8.h \
	src/formats/bitstream.c \
	src/formats/bitstream.h \
	src/formats/format.c \
	src/formats/format.h \
	src/formats/gcc_json.c \
	src/formats/gcc_loops.c \
	src/formats/gcc_loops.h \
	src/formats/gcc_message.c \
	src/formats/gcc_message.h \
	src/formats/gcc_record.c \
	src/formats/gcc_record.h \
	src/formats/gcc_tree.c \
	src/formats/gcc_tree.h \
	src/formats/llvm_bitstream.c \
	src/formats/llvm_record.c \
	src/formats/llvm_record.h \
	src/formats/llvm_yaml.c \
	src/formats/pypy_attempts.c \
	src/formats/pypy_attempts.h \
	src/formats/pypy_counts.c \
	src/formats/pypy_counts.h \
	src/formats/pypy_log.c \
	src/formats/pypy_summary.c \
	src/formats/pypy_summary.h \
	src/formats/pypy_traces.c \
	src/formats/pypy_traces.h \
	src/formats/rpython_graphs.c \
	src/formats/rpython_stages.c \
	src/formats/sink.c \
	src/formats/sink.h \
	src/formats/v8_text.c \
	src/formats/v8_text.h \
	src/formats/v8_trace.c \
	src/formats/yaml_document.c \
	src/formats/yaml_document.h \
	src/formats/yaml_line.c \
	src/formats/yaml_line.h \
	src/input/damage.c \
	src/input/damage.h \
	src/input/decode.c \
	src/input/decode.h \
	src/input/lines.c \
	src/input/lines.h \
	src/input/prefix.c \
	src/input/prefix.h \
	src/input/sources.c \
	src/input/sources.h \
	src/input/stream.c \
	src/input/stream.h \
	src/input/unpack.c \
	src/input/unpack.h \
	src/input/walk.c \
	src/input/walk.h \
	src/load/diagnose.c \
	src/load/diagnose.h \
	src/load/loader.c \
	src/load/loader.h \
	src/load/plan.c \
	src/load/plan.h \
	src/load/scan.c \
	src/load/scan.h \
	src/model/counters.c \
	src/model/counters.h \
	src/model/graphs.c \
	src/model/graphs.h \
	src/model/heat.c \
	src/model/heat.h \
	src/model/jit.c \
	src/model/jit.h \
	src/model/jit_location.c \
	src/model/jit_location.h \
	src/model/merge.h \
	src/model/regexp_recorder.c \
	src/model/regexp_recorder.h \
	src/model/regexps.c \
	src/model/regexps.h \
	src/model/remarks.c \
	src/model/remarks.h \
	src/model/run.c \
	src/model/run.h \
	src/report/export.c \
	src/report/export.h \
	src/report/legacy.c \
	src/report/legacy.h \
	src/report/report.c \
	src/report/report.h \
	src/table/column.c \
	src/table/column.h \
	src/table/compare.c \
	src/table/compare.h \
	src/table/compare_columns.c \
	src/table/compare_columns.h \
	src/table/detail.c \
	src/table/detail.h \
	src/table/filter.c \
	src/table/filter.h \
	src/table/filter_parse.c \
	src/table/link.h \
	src/table/order.c \
	src/table/order.h \
	src/table/outline.c \
	src/table/outline.h \
	src/table/pairing.c \
	src/table/pairing.h \
	src/table/table.c \
	src/table/table.h \
	src/table/vocabulary.c \
	src/table/vocabulary.h \
	src/views/bytecode.c \
	src/views/counter_findings.c \
	src/views/counter_notes.c \
	src/views/counter_notes.h \
	src/views/counters.c \
	src/views/findings.c \
	src/views/findings.h \
	src/views/graph_findings.c \
	src/views/graphs.c \
	src/views/inlining.c \
	src/views/inlining.h \
	src/views/inputs.c \
	src/views/instructions.c \
	src/views/jit_aborts.c \
	src/views/jit_changes.c \
	src/views/jit_findings.c \
	src/views/jit_findings.h \
	src/views/jit_guards.c \
	src/views/jit_items.c \
	src/views/jit_items.h \
	src/views/jit_loops.c \
	src/views/jit_notes.c \
	src/views/jit_notes.h \
	src/views/jit_ops.c \
	src/views/jit_rows.c \
	src/views/jit_rows.h \
	src/views/jit_time.c \
	src/views/loops.c \
	src/views/overview.c \
	src/views/overview.h \
	src/views/patterns.c \
	src/views/places.c \
	src/views/query.c \
	src/views/query.h \
	src/views/regexp_findings.c \
	src/views/regexp_rows.c \
	src/views/regexp_rows.h \
	src/views/remark_changes.c \
	src/views/remark_findings.c \
	src/views/remark_findings.h \
	src/views/remark_groups.c \
	src/views/remark_groups.h \
	src/views/remark_rows.c \
	src/views/remark_rows.h \
	src/views/remark_totals.c \
	src/views/remarks.c \
	src/views/sequences.c \
	src/views/source.c \
	src/views/stages.c \
	src/views/vectorization.c \
	src/views/vectorization.h \
	src/views/view.c \
	src/views/view.h

bin_PROGRAMS = optscope
optscope_LDFLAGS = $(STATIC_LDFLAGS)
optscope_LDADD = $(CORE_LIBS) $(CURSES_LIBS)
optscope_SOURCES = \
	tui/app.c \
	tui/app.h \
	tui/browser.c \
	tui/browser.h \
	tui/demo.c \
	tui/demo.h \
	tui/desk.c \
	tui/desk.h \
	tui/detail_pane.c \
	tui/detail_pane.h \
	tui/draw.c \
	tui/draw.h \
	tui/frame.c \
	tui/frame.h \
	tui/help_screen.c \
	tui/keys.c \
	tui/keys.h \
	tui/layout.c \
	tui/layout.h \
	tui/list_draw.c \
	tui/list_handoff.c \
	tui/list_links.c \
	tui/list_pane.c \
	tui/list_pane.h \
	tui/list_screen.c \
	tui/list_screen.h \
	tui/listing.c \
	tui/listing.h \
	tui/main.c \
	tui/menu_screen.c \
	tui/options.c \
	tui/options.h \
	tui/page.c \
	tui/page.h \
	tui/prompt.c \
	tui/prompt.h \
	tui/replay_screen.c \
	tui/rescue.c \
	tui/rescue.h \
	tui/screen.c \
	tui/screen.h \
	tui/seek.c \
	tui/seek.h \
	tui/terminal.c \
	tui/terminal.h \
	tui/workspace.c \
	tui/workspace.h

# The glossary and one terminal's description are compiled in, so that the program works alone.
BUILT_SOURCES = data/remarks.inc data/terminal.inc
CLEANFILES = $(BUILT_SOURCES)
EXTRA_DIST = data/remarks.tsv data/glossary.awk

data/remarks.inc: data/remarks.tsv data/glossary.awk
	$(AM_V_GEN)$(MKDIR_P) data && \
	$(AWK) -f $(srcdir)/data/glossary.awk $(srcdir)/data/remarks.tsv > $@.tmp && mv $@.tmp $@

# The bytes of a value for TERMINFO; none where infocmp is missing or too old.
data/terminal.inc:
	$(AM_V_GEN)$(MKDIR_P) data && infocmp -0 -q -Q2 screen-256color 2>/dev/null | tr -d '\n' | \
	od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g' > $@.tmp && mv $@.tmp $@

dist_man_MANS = man/optscope.1 man/optscope-formats.7
EXTRA_DIST += ARCHITECTURE.md README.md

demodir = $(pkgdatadir)/demo
demo_beforedir = $(demodir)/before
demo_afterdir = $(demodir)/after
dist_demo_DATA = data/demo/README
dist_demo_before_DATA = \
	data/demo/before/before.py \
	data/demo/before/console.log \
	data/demo/before/jit.log.gz \
	data/demo/before/kernels.c \
	data/demo/before/kernels.opt.yaml.gz \
	data/demo/before/logscan.js \
	data/demo/before/logscan.trace.gz \
	data/demo/before/per-graph.txt
dist_demo_after_DATA = \
	data/demo/after/after.py \
	data/demo/after/console.log \
	data/demo/after/jit.log.gz \
	data/demo/after/kernels.c \
	data/demo/after/kernels.opt.yaml.gz \
	data/demo/after/logscan.js \
	data/demo/after/logscan.trace.gz \
	data/demo/after/per-graph.txt

# It holds the folder of the examples, which changes with the prefix.
tui/demo.$(OBJEXT): Makefile

# Until it is installed, the program looks for the examples beside itself.
all-local:
	@test -d data/demo || { $(MKDIR_P) data && rm -f data/demo && \
		$(LN_S) "$(abs_srcdir)/data/demo" data/demo; }

distclean-local:
	test ! -h data/demo || rm data/demo

uninstall-hook:
	-rmdir '$(DESTDIR)$(demo_beforedir)' '$(DESTDIR)$(demo_afterdir)' '$(DESTDIR)$(demodir)' \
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
libsupport_a_SOURCES = \
	tests/support/jit_text.h \
	tests/support/samples.c \
	tests/support/samples.h \
	tests/support/screen.c \
	tests/support/screen.h \
	tests/support/shell.c \
	tests/support/shell.h \
	tests/support/support.c \
	tests/support/support.h

LDADD = libsupport.a $(CORE_LIBS) $(CHECK_LIBS)
check_PROGRAMS = \
	tests/property/comparison_test \
	tests/property/remarks_test \
	tests/property/saved_test \
	tests/property/trace_test \
	tests/screen/compare_test \
	tests/screen/handoff_test \
	tests/screen/jit_test \
	tests/screen/list_test \
	tests/screen/loading_test \
	tests/screen/random_test \
	tests/screen/regexps_test \
	tests/screen/tabs_test \
	tests/screen/terminal_test \
	tests/unit/base_test \
	tests/unit/completion_test \
	tests/unit/demo_test \
	tests/unit/gcc_json_test \
	tests/unit/input_test \
	tests/unit/jit_log_test \
	tests/unit/jit_views_test \
	tests/unit/llvm_bitstream_test \
	tests/unit/llvm_yaml_test \
	tests/unit/manual_test \
	tests/unit/remark_views_test \
	tests/unit/report_test \
	tests/unit/rpython_test \
	tests/unit/sources_test \
	tests/unit/summary_test \
	tests/unit/symbols_test \
	tests/unit/table_test \
	tests/unit/v8_trace_test \
	tests/unit/verdicts_test
tests_unit_manual_test_SOURCES = tests/unit/manual_test.c tui/keys.c
TESTS = $(check_PROGRAMS)
# The tally reads this form.
AM_TESTS_ENVIRONMENT = export CMOCKA_MESSAGE_OUTPUT=STDOUT;

# They hold the paths of the two trees.
$(libsupport_a_OBJECTS): Makefile

# After make check: the logs that show failures, and a count of tests and not of programs.
tally:
	@$(AWK) -f $(srcdir)/tests/tally.awk $(TEST_LOGS)
else
check-local:
	@echo "make check needs cmocka and libvterm; install them and run configure again" >&2; exit 1
endif

EXTRA_DIST += .clang-format .clang-tidy quickstart tests/fixtures tests/tally.awk

# Files are found and not listed, so that none escapes. LINTED=FILE... picks some.
LINTED = $$(find src tui tests -name '*.[ch]' ! -path 'tests/fixtures/*')
LINT_JOBS = 1
.PHONY: lint tally
lint: $(BUILT_SOURCES) config.h
	$(AM_V_at)cd $(srcdir) && clang-format --dry-run --Werror $(LINTED)
	$(AM_V_at)(cd $(srcdir) && printf '%s\n' $(LINTED)) | sed -n '/\.c$$/p' | \
	xargs -P $(LINT_JOBS) -I @ clang-tidy --quiet $(srcdir)/@ -- -I. $(libsupport_a_CPPFLAGS) \
		$(AM_CFLAGS) -fno-caret-diagnostics

# libFuzzer needs clang, whatever CC is, so the library is compiled again. Each .fo follows its .o,
# and with it that object's headers. FUZZ_RUNS is for each format.
FUZZ_CC = clang
FUZZ_RUNS = 10000
FUZZ_SEED = 1
FUZZ_COMPILE = $(FUZZ_CC) $(DEFS) -I. $(AM_CPPFLAGS) $(CPPFLAGS) $(AM_CFLAGS) -O1 -g \
	-fsanitize=address,undefined -fno-sanitize-recover=all
FUZZ_OBJECTS = $(liboptscope_a_OBJECTS:.o=.fo)
FUZZERS = tests/fuzz/filter_fuzz tests/fuzz/readers_fuzz
EXTRA_DIST += $(FUZZERS:=.c) tests/fuzz/run
CLEANFILES += $(FUZZ_OBJECTS) $(FUZZERS)
SUFFIXES = .fo

.o.fo:
	$(AM_V_GEN)$(FUZZ_COMPILE) -fsanitize=fuzzer-no-link -c -o $@ $(srcdir)/$*.c

$(FUZZERS): $(FUZZERS:=.c) $(FUZZ_OBJECTS)
	$(AM_V_GEN)$(MKDIR_P) tests/fuzz && $(FUZZ_COMPILE) -fsanitize=fuzzer $(LDFLAGS) -o $@ \
		$(srcdir)/$@.c $(FUZZ_OBJECTS) $(REQUIRED_LIBS) $(OPTIONAL_LIBS) -lm

.PHONY: fuzz
fuzz: all
	$(AM_V_at)$(MAKE) $(AM_MAKEFLAGS) $(FUZZERS)
	$(AM_V_at)$(srcdir)/tests/fuzz/run $(srcdir) -runs=$(FUZZ_RUNS) -seed=$(FUZZ_SEED)

clean-local:
	rm -rf fuzz-work

# BENCH_INPUTS names uncompressed remark files and traces; without it, they are made.
EXTRA_DIST += tests/bench/README.md tests/bench/bench.py tests/bench/inputs.py tests/bench/keys.py
.PHONY: bench
bench: all
	$(AM_V_at)python3 -B $(srcdir)/tests/bench/bench.py optscope $(BENCH_INPUTS)
