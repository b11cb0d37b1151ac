# The flags for curses name an older POSIX; macOS hides SIGWINCH from a program that names any.
AM_CPPFLAGS = -I$(top_srcdir)/src -I$(top_srcdir) $(REQUIRED_CFLAGS) $(OPTIONAL_CFLAGS) \
	$(CURSES_CFLAGS) -U_XOPEN_SOURCE -D_XOPEN_SOURCE=700 -D_DARWIN_C_SOURCE \
	-D_FILE_OFFSET_BITS=64 -DPKGDATADIR='"$(pkgdatadir)"'
AM_CFLAGS = -std=c11 -pthread $(WARNING_CFLAGS)
CORE_LIBS = liboptscope.a $(REQUIRED_LIBS) $(OPTIONAL_LIBS) -lm

noinst_LIBRARIES = liboptscope.a
liboptscope_a_SOURCES = \
	src/app/change_summary.c \
	src/app/change_summary.h \
	src/app/completions.c \
	src/app/completions.h \
	src/app/demo.c \
	src/app/demo.h \
	src/app/diff.c \
	src/app/diff.h \
	src/app/editor.c \
	src/app/editor.h \
	src/app/inks.c \
	src/app/inks.h \
	src/app/input_changes.c \
	src/app/input_changes.h \
	src/app/job.c \
	src/app/job.h \
	src/app/keys.c \
	src/app/keys.h \
	src/app/layout.c \
	src/app/layout.h \
	src/app/listing.c \
	src/app/listing.h \
	src/app/menu.c \
	src/app/menu.h \
	src/app/options.c \
	src/app/options.h \
	src/app/output_file.c \
	src/app/output_file.h \
	src/app/page.c \
	src/app/page.h \
	src/app/panes.c \
	src/app/panes.h \
	src/app/prompt.c \
	src/app/prompt.h \
	src/app/run_set.c \
	src/app/run_set.h \
	src/app/screen.c \
	src/app/screen.h \
	src/app/seek.c \
	src/app/seek.h \
	src/app/session.c \
	src/app/session.h \
	src/app/syntax.c \
	src/app/syntax.h \
	src/app/watch.c \
	src/app/watch.h \
	src/base/arena.c \
	src/base/arena.h \
	src/base/array.c \
	src/base/array.h \
	src/base/buffer.c \
	src/base/buffer.h \
	src/base/cancel.h \
	src/base/clock.h \
	src/base/demangle.c \
	src/base/demangle.h \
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
	src/base/pen.c \
	src/base/pen.h \
	src/base/process.c \
	src/base/process.h \
	src/base/regex.c \
	src/base/regex.h \
	src/base/sampling.h \
	src/base/sort.c \
	src/base/sort.h \
	src/base/spelling.c \
	src/base/spelling.h \
	src/base/text.c \
	src/base/text.h \
	src/base/tone.h \
	src/base/utf8.c \
	src/base/utf8.h \
	src/capture/capture.c \
	src/capture/capture.h \
	src/capture/execute.c \
	src/capture/execute.h \
	src/capture/planning.c \
	src/capture/planning.h \
	src/capture/scratch.c \
	src/capture/scratch.h \
	src/catalog/catalog.c \
	src/catalog/catalog.h \
	src/catalog/inputs.c \
	src/catalog/overview.c \
	src/catalog/overview.h \
	src/core/domain.h \
	src/core/finding_files.c \
	src/core/finding_files.h \
	src/core/findings.c \
	src/core/findings.h \
	src/core/format.h \
	src/core/legacy_report.h \
	src/core/merge.h \
	src/core/player.h \
	src/core/query.c \
	src/core/query.h \
	src/core/query_filter.c \
	src/core/recipe.c \
	src/core/recipe.h \
	src/core/run.c \
	src/core/run.h \
	src/core/setting.h \
	src/core/sink.c \
	src/core/sink.h \
	src/core/study.c \
	src/core/study.h \
	src/core/timing.c \
	src/core/timing.h \
	src/core/view.c \
	src/core/view.h \
	src/input/archived_sources.c \
	src/input/archived_sources.h \
	src/input/byte_source.h \
	src/input/damage.c \
	src/input/damage.h \
	src/input/decode.c \
	src/input/decode.h \
	src/input/extract.c \
	src/input/extract.h \
	src/input/language.c \
	src/input/language.h \
	src/input/lines.c \
	src/input/lines.h \
	src/input/member_copy.c \
	src/input/member_copy.h \
	src/input/members.c \
	src/input/members.h \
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
	src/load/archive.c \
	src/load/archive.h \
	src/load/capture_name.c \
	src/load/capture_name.h \
	src/load/cuts.c \
	src/load/cuts.h \
	src/load/diagnose.c \
	src/load/diagnose.h \
	src/load/loader.c \
	src/load/loader.h \
	src/load/merge.c \
	src/load/merge.h \
	src/load/pieces.c \
	src/load/pieces.h \
	src/load/plan.c \
	src/load/plan.h \
	src/load/scan.c \
	src/load/scan.h \
	src/profile/clones.c \
	src/profile/clones.h \
	src/profile/code/debug_info.c \
	src/profile/code/debug_info.h \
	src/profile/code/elf_file.c \
	src/profile/code/elf_file.h \
	src/profile/code/flow.c \
	src/profile/code/flow.h \
	src/profile/code/instructions.c \
	src/profile/code/instructions.h \
	src/profile/code/locate.c \
	src/profile/code/locate.h \
	src/profile/code/resolve.c \
	src/profile/code/resolve.h \
	src/profile/code/routines.c \
	src/profile/code/routines.h \
	src/profile/code/totals.c \
	src/profile/code/totals.h \
	src/profile/domain.c \
	src/profile/domain.h \
	src/profile/findings.c \
	src/profile/frames.h \
	src/profile/index.c \
	src/profile/index.h \
	src/profile/inlined.c \
	src/profile/inlined.h \
	src/profile/loop_match.c \
	src/profile/loop_match.h \
	src/profile/loops.c \
	src/profile/loops.h \
	src/profile/measure.c \
	src/profile/measure.h \
	src/profile/read/perf_data.c \
	src/profile/read/records.c \
	src/profile/read/records.h \
	src/profile/read/timeline.c \
	src/profile/read/timeline.h \
	src/profile/recipe.c \
	src/profile/views.c \
	src/pypy/analysis/derived_counters.c \
	src/pypy/analysis/derived_counters.h \
	src/pypy/analysis/jit_aborts.c \
	src/pypy/analysis/jit_aborts.h \
	src/pypy/analysis/jit_callers.c \
	src/pypy/analysis/jit_callers.h \
	src/pypy/analysis/jit_chains.c \
	src/pypy/analysis/jit_chains.h \
	src/pypy/analysis/jit_copies.c \
	src/pypy/analysis/jit_copies.h \
	src/pypy/analysis/jit_guards.c \
	src/pypy/analysis/jit_guards.h \
	src/pypy/analysis/jit_listing.c \
	src/pypy/analysis/jit_listing.h \
	src/pypy/analysis/jit_loops.c \
	src/pypy/analysis/jit_loops.h \
	src/pypy/analysis/jit_operands.c \
	src/pypy/analysis/jit_operands.h \
	src/pypy/analysis/jit_phases.c \
	src/pypy/analysis/jit_phases.h \
	src/pypy/analysis/jit_places.c \
	src/pypy/analysis/jit_places.h \
	src/pypy/analysis/jit_regexps.c \
	src/pypy/analysis/jit_regexps.h \
	src/pypy/analysis/jit_symptoms.c \
	src/pypy/analysis/jit_symptoms.h \
	src/pypy/analysis/jit_walk.c \
	src/pypy/analysis/jit_walk.h \
	src/pypy/analysis/jit_work.c \
	src/pypy/analysis/jit_work.h \
	src/pypy/counters.c \
	src/pypy/counters.h \
	src/pypy/domain.c \
	src/pypy/domain.h \
	src/pypy/jit.c \
	src/pypy/jit.h \
	src/pypy/jit_location.c \
	src/pypy/jit_location.h \
	src/pypy/read/attempts.c \
	src/pypy/read/attempts.h \
	src/pypy/read/counts.c \
	src/pypy/read/counts.h \
	src/pypy/read/log.c \
	src/pypy/read/summary.c \
	src/pypy/read/summary.h \
	src/pypy/read/traces.c \
	src/pypy/read/traces.h \
	src/pypy/recipe.c \
	src/pypy/sre_code.c \
	src/pypy/sre_code.h \
	src/pypy/views/counter_findings.c \
	src/pypy/views/counter_notes.c \
	src/pypy/views/counter_notes.h \
	src/pypy/views/counters.c \
	src/pypy/views/jit_aborts.c \
	src/pypy/views/jit_changes.c \
	src/pypy/views/jit_evidence.c \
	src/pypy/views/jit_evidence.h \
	src/pypy/views/jit_findings.c \
	src/pypy/views/jit_findings.h \
	src/pypy/views/jit_guards.c \
	src/pypy/views/jit_items.c \
	src/pypy/views/jit_items.h \
	src/pypy/views/jit_loops.c \
	src/pypy/views/jit_noise.c \
	src/pypy/views/jit_noise.h \
	src/pypy/views/jit_notes.c \
	src/pypy/views/jit_notes.h \
	src/pypy/views/jit_ops.c \
	src/pypy/views/jit_rows.c \
	src/pypy/views/jit_rows.h \
	src/pypy/views/jit_time.c \
	src/pypy/views/jit_work_finding.c \
	src/regexps/analysis/cycles.c \
	src/regexps/analysis/cycles.h \
	src/regexps/analysis/loop_nest.c \
	src/regexps/analysis/loop_nest.h \
	src/regexps/analysis/operands.c \
	src/regexps/analysis/operands.h \
	src/regexps/analysis/profile.c \
	src/regexps/analysis/profile.h \
	src/regexps/analysis/replay.c \
	src/regexps/analysis/replay.h \
	src/regexps/analysis/rewrites.c \
	src/regexps/analysis/rewrites.h \
	src/regexps/analysis/sequences.c \
	src/regexps/analysis/sequences.h \
	src/regexps/analysis/window.c \
	src/regexps/analysis/window.h \
	src/regexps/callers.c \
	src/regexps/callers.h \
	src/regexps/domain.c \
	src/regexps/domain.h \
	src/regexps/growth.c \
	src/regexps/growth.h \
	src/regexps/heat.c \
	src/regexps/heat.h \
	src/regexps/index.c \
	src/regexps/index.h \
	src/regexps/parts/automaton.c \
	src/regexps/parts/automaton.h \
	src/regexps/parts/blame.c \
	src/regexps/parts/blame.h \
	src/regexps/parts/char_set.h \
	src/regexps/parts/evidence.c \
	src/regexps/parts/evidence.h \
	src/regexps/parts/fit.c \
	src/regexps/parts/fit.h \
	src/regexps/parts/flow.c \
	src/regexps/parts/flow.h \
	src/regexps/parts/pattern_map.c \
	src/regexps/parts/pattern_map.h \
	src/regexps/parts/repeats.c \
	src/regexps/parts/repeats.h \
	src/regexps/parts/syntax.c \
	src/regexps/parts/syntax.h \
	src/regexps/read/loop_work.c \
	src/regexps/read/loop_work.h \
	src/regexps/read/node_callers.c \
	src/regexps/read/recorder.c \
	src/regexps/read/recorder.h \
	src/regexps/read/v8_text.c \
	src/regexps/read/v8_text.h \
	src/regexps/read/v8_trace.c \
	src/regexps/recipes.c \
	src/regexps/streaks.c \
	src/regexps/streaks.h \
	src/regexps/views/bytecode.c \
	src/regexps/views/caller_cells.c \
	src/regexps/views/caller_cells.h \
	src/regexps/views/cycles.c \
	src/regexps/views/disassembly.c \
	src/regexps/views/disassembly.h \
	src/regexps/views/findings.c \
	src/regexps/views/growth_words.c \
	src/regexps/views/growth_words.h \
	src/regexps/views/loops.c \
	src/regexps/views/patterns.c \
	src/regexps/views/places.c \
	src/regexps/views/player.c \
	src/regexps/views/rows.c \
	src/regexps/views/rows.h \
	src/regexps/views/sequences.c \
	src/regexps/views/sequences_report.c \
	src/remarks/analysis/advice.c \
	src/remarks/analysis/advice.h \
	src/remarks/analysis/alignment.c \
	src/remarks/analysis/alignment.h \
	src/remarks/analysis/alignment_parts.c \
	src/remarks/analysis/alignment_parts.h \
	src/remarks/analysis/calls.c \
	src/remarks/analysis/calls.h \
	src/remarks/analysis/evidence.c \
	src/remarks/analysis/evidence.h \
	src/remarks/analysis/facts.c \
	src/remarks/analysis/facts.h \
	src/remarks/analysis/fingerprint.c \
	src/remarks/analysis/fingerprint.h \
	src/remarks/analysis/function_sizes.c \
	src/remarks/analysis/function_sizes.h \
	src/remarks/analysis/gaps.c \
	src/remarks/analysis/gaps.h \
	src/remarks/analysis/glossary.c \
	src/remarks/analysis/glossary.h \
	src/remarks/analysis/line_map.c \
	src/remarks/analysis/line_map.h \
	src/remarks/analysis/loop_pairing.c \
	src/remarks/analysis/loop_pairing.h \
	src/remarks/analysis/loop_text.c \
	src/remarks/analysis/loop_text.h \
	src/remarks/analysis/loop_times.c \
	src/remarks/analysis/loop_times.h \
	src/remarks/analysis/marks.c \
	src/remarks/analysis/marks.h \
	src/remarks/analysis/own_code.c \
	src/remarks/analysis/own_code.h \
	src/remarks/analysis/pairing.c \
	src/remarks/analysis/pairing.h \
	src/remarks/analysis/shared_files.c \
	src/remarks/analysis/shared_files.h \
	src/remarks/analysis/silent_files.c \
	src/remarks/analysis/silent_files.h \
	src/remarks/analysis/symbols.c \
	src/remarks/analysis/symbols.h \
	src/remarks/analysis/times.c \
	src/remarks/analysis/times.h \
	src/remarks/analysis/user_place.c \
	src/remarks/analysis/user_place.h \
	src/remarks/analysis/verdicts.c \
	src/remarks/analysis/verdicts.h \
	src/remarks/domain.c \
	src/remarks/domain.h \
	src/remarks/index.c \
	src/remarks/index.h \
	src/remarks/messages.c \
	src/remarks/messages.h \
	src/remarks/read/bitstream.c \
	src/remarks/read/bitstream.h \
	src/remarks/read/crates.c \
	src/remarks/read/crates.h \
	src/remarks/read/gcc_json.c \
	src/remarks/read/gcc_loops.c \
	src/remarks/read/gcc_loops.h \
	src/remarks/read/gcc_message.c \
	src/remarks/read/gcc_message.h \
	src/remarks/read/gcc_record.c \
	src/remarks/read/gcc_record.h \
	src/remarks/read/gcc_tree.c \
	src/remarks/read/gcc_tree.h \
	src/remarks/read/llvm_bitstream.c \
	src/remarks/read/llvm_record.c \
	src/remarks/read/llvm_record.h \
	src/remarks/read/llvm_yaml.c \
	src/remarks/read/log_entries.c \
	src/remarks/read/log_entries.h \
	src/remarks/read/log_finish.c \
	src/remarks/read/log_folders.c \
	src/remarks/read/log_folders.h \
	src/remarks/read/log_gcc.c \
	src/remarks/read/log_go.c \
	src/remarks/read/log_line.c \
	src/remarks/read/log_line.h \
	src/remarks/read/log_llvm.c \
	src/remarks/read/log_loops.c \
	src/remarks/read/log_loops.h \
	src/remarks/read/log_meaning.c \
	src/remarks/read/log_meaning.h \
	src/remarks/read/log_reader.c \
	src/remarks/read/log_repeats.c \
	src/remarks/read/log_repeats.h \
	src/remarks/read/log_wording.c \
	src/remarks/read/log_wording.h \
	src/remarks/read/namesakes.c \
	src/remarks/read/namesakes.h \
	src/remarks/read/yaml_document.c \
	src/remarks/read/yaml_document.h \
	src/remarks/read/yaml_line.c \
	src/remarks/read/yaml_line.h \
	src/remarks/read/yaml_parts.c \
	src/remarks/read/yaml_parts.h \
	src/remarks/recipes.c \
	src/remarks/views/changes.c \
	src/remarks/views/findings.c \
	src/remarks/views/findings.h \
	src/remarks/views/groups.c \
	src/remarks/views/groups.h \
	src/remarks/views/hot_line.c \
	src/remarks/views/inlining.c \
	src/remarks/views/inlining.h \
	src/remarks/views/instructions.c \
	src/remarks/views/log_findings.c \
	src/remarks/views/log_findings.h \
	src/remarks/views/loop_findings.c \
	src/remarks/views/obstacles.c \
	src/remarks/views/obstacles.h \
	src/remarks/views/opt_stats.c \
	src/remarks/views/remarks.c \
	src/remarks/views/rows.c \
	src/remarks/views/rows.h \
	src/remarks/views/source.c \
	src/remarks/views/survey.c \
	src/remarks/views/survey.h \
	src/remarks/views/totals.c \
	src/remarks/views/vectorization.c \
	src/remarks/views/vectorization.h \
	src/report/csv.c \
	src/report/diagnostics.c \
	src/report/doubts.c \
	src/report/doubts.h \
	src/report/export.c \
	src/report/export.h \
	src/report/gate.c \
	src/report/gate.h \
	src/report/json.c \
	src/report/markdown.c \
	src/report/markdown_text.c \
	src/report/markdown_text.h \
	src/report/report.c \
	src/report/report.h \
	src/report/result.c \
	src/report/result.h \
	src/report/runner.c \
	src/report/runner.h \
	src/report/sarif.c \
	src/report/statement.c \
	src/report/statement.h \
	src/report/text.c \
	src/report/warnings.c \
	src/report/warnings.h \
	src/report/writers.h \
	src/rpython/domain.c \
	src/rpython/domain.h \
	src/rpython/findings.c \
	src/rpython/graphs_reader.c \
	src/rpython/graphs_view.c \
	src/rpython/index.c \
	src/rpython/index.h \
	src/rpython/stages_reader.c \
	src/rpython/stages_view.c \
	src/table/column.c \
	src/table/column.h \
	src/table/column_names.c \
	src/table/column_names.h \
	src/table/compare.c \
	src/table/compare.h \
	src/table/compare_columns.c \
	src/table/compare_columns.h \
	src/table/detail.c \
	src/table/detail.h \
	src/table/filter.c \
	src/table/filter.h \
	src/table/filter_parse.c \
	src/table/filter_words.c \
	src/table/link.h \
	src/table/order.c \
	src/table/order.h \
	src/table/outline.c \
	src/table/outline.h \
	src/table/pairing.c \
	src/table/pairing.h \
	src/table/repeats.c \
	src/table/repeats.h \
	src/table/repeats_columns.c \
	src/table/repeats_columns.h \
	src/table/search_index.c \
	src/table/search_index.h \
	src/table/spread.c \
	src/table/spread.h \
	src/table/table.c \
	src/table/table.h

bin_PROGRAMS = optscope
optscope_LDFLAGS = $(STATIC_LDFLAGS)
optscope_LDADD = $(CORE_LIBS) $(CURSES_LIBS)
optscope_SOURCES = \
	tui/app.c \
	tui/app.h \
	tui/browser.c \
	tui/browser.h \
	tui/detail_pane.c \
	tui/detail_pane.h \
	tui/draw.c \
	tui/draw.h \
	tui/frame.c \
	tui/frame.h \
	tui/header.c \
	tui/header.h \
	tui/help_screen.c \
	tui/list_cell.c \
	tui/list_cell.h \
	tui/list_draw.c \
	tui/list_external.c \
	tui/list_links.c \
	tui/list_pane.c \
	tui/list_pane.h \
	tui/list_prompts.c \
	tui/list_screen.c \
	tui/list_screen.h \
	tui/list_sort.c \
	tui/list_tasks.c \
	tui/main.c \
	tui/palette.c \
	tui/palette.h \
	tui/player_screen.c \
	tui/preview.c \
	tui/preview.h \
	tui/reload.c \
	tui/reload.h \
	tui/screens.h \
	tui/sheet.c \
	tui/sheet.h \
	tui/tasks.c \
	tui/tasks.h \
	tui/terminal.c \
	tui/terminal.h \
	tui/terminal_restore.c \
	tui/terminal_restore.h \
	tui/views.c \
	tui/views.h

# The glossary, the advice and a terminal's description are compiled in, so the program works alone.
CAPTURE_TOOLS = data/capture/preload.cjs data/capture/rustc.sh data/capture/sitecustomize.py
CAPTURE_BYTES = $(CAPTURE_TOOLS:=.inc)
BUILT_SOURCES = data/advice.inc data/remarks.inc data/terminal.inc $(CAPTURE_BYTES)
CLEANFILES = $(BUILT_SOURCES)
EXTRA_DIST = data/advice.tsv data/remarks.tsv data/glossary.awk

data/advice.inc data/remarks.inc: data/advice.tsv data/remarks.tsv data/glossary.awk
	$(AM_V_GEN)$(MKDIR_P) data && \
	$(AWK) -f $(srcdir)/data/glossary.awk $(srcdir)/$(@:.inc=.tsv) > $@.tmp && mv $@.tmp $@

# So are the scripts that --run gives to Node.js, Cargo and PyPy.
EXTRA_DIST += $(CAPTURE_TOOLS)
$(CAPTURE_BYTES): $(CAPTURE_TOOLS)
	$(AM_V_GEN)$(MKDIR_P) data/capture && od -An -v -tu1 $(srcdir)/$(@:.inc=) | \
	sed 's/[0-9][0-9]*/&,/g' > $@.tmp && mv $@.tmp $@

# The bytes of a value for TERMINFO; none where infocmp is missing or too old.
data/terminal.inc:
	$(AM_V_GEN)$(MKDIR_P) data && infocmp -0 -q -Q2 screen-256color 2>/dev/null | tr -d '\n' | \
	od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g' > $@.tmp && mv $@.tmp $@

dist_man_MANS = man/optscope.1 man/optscope-formats.7
EXTRA_DIST += ARCHITECTURE.md README.md

demodir = $(pkgdatadir)/demo
demo_beforedir = $(demodir)/before
demo_afterdir = $(demodir)/after
dist_demo_DATA = data/demo/README data/demo/workload.c
dist_demo_before_DATA = \
	data/demo/before/before.py \
	data/demo/before/console.log \
	data/demo/before/jit.log.gz \
	data/demo/before/kernels.c \
	data/demo/before/kernels.debug \
	data/demo/before/kernels.opt.yaml.gz \
	data/demo/before/logscan.js \
	data/demo/before/logscan.trace.gz \
	data/demo/before/per-graph.txt \
	data/demo/before/perf.data.gz
dist_demo_after_DATA = \
	data/demo/after/after.py \
	data/demo/after/console.log \
	data/demo/after/jit.log.gz \
	data/demo/after/kernels.c \
	data/demo/after/kernels.debug \
	data/demo/after/kernels.opt.yaml.gz \
	data/demo/after/logscan.js \
	data/demo/after/logscan.trace.gz \
	data/demo/after/per-graph.txt \
	data/demo/after/perf.data.gz

# It holds the folder of the examples, which changes with the prefix.
src/app/demo.$(OBJEXT): Makefile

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
	tests/support/cases.c \
	tests/support/cases.h \
	tests/support/jit_text.h \
	tests/support/profiles.c \
	tests/support/profiles.h \
	tests/support/samples.c \
	tests/support/samples.h \
	tests/support/screen.c \
	tests/support/screen.h \
	tests/support/shell.c \
	tests/support/shell.h \
	tests/support/support.c \
	tests/support/support.h \
	tests/support/tools.c \
	tests/support/tools.h

LDADD = libsupport.a $(CORE_LIBS) $(CHECK_LIBS)
check_PROGRAMS = \
	tests/app/completion_test \
	tests/app/controls_test \
	tests/app/demo_test \
	tests/app/inks_test \
	tests/app/input_changes_test \
	tests/app/listing_test \
	tests/app/manual_test \
	tests/app/output_file_test \
	tests/app/panes_test \
	tests/base/base_test \
	tests/base/demangle_test \
	tests/capture/recipes_test \
	tests/capture/run_test \
	tests/core/query_test \
	tests/input/input_test \
	tests/input/sources_test \
	tests/load/archive_test \
	tests/load/pieces_test \
	tests/load/saved_property_test \
	tests/load/unreadable_test \
	tests/profile/join_test \
	tests/profile/loops_test \
	tests/profile/perf_data_test \
	tests/profile/recordings_test \
	tests/pypy/evidence_test \
	tests/pypy/jit_log_test \
	tests/pypy/jit_views_test \
	tests/pypy/repeats_test \
	tests/pypy/summary_test \
	tests/regexps/growth_test \
	tests/regexps/listing_test \
	tests/regexps/trace_property_test \
	tests/regexps/v8_trace_test \
	tests/remarks/advice_test \
	tests/remarks/build_log_test \
	tests/remarks/gcc_json_test \
	tests/remarks/llvm_bitstream_test \
	tests/remarks/llvm_yaml_test \
	tests/remarks/loop_pairing_test \
	tests/remarks/outcomes_test \
	tests/remarks/places_test \
	tests/remarks/reader_property_test \
	tests/remarks/verdicts_test \
	tests/remarks/views_test \
	tests/report/gate_property_test \
	tests/report/report_test \
	tests/report/review_test \
	tests/rpython/rpython_test \
	tests/table/comparison_property_test \
	tests/table/table_test \
	tests/tui/choosing_test \
	tests/tui/compare_test \
	tests/tui/external_test \
	tests/tui/jit_test \
	tests/tui/list_test \
	tests/tui/loading_test \
	tests/tui/preview_test \
	tests/tui/random_test \
	tests/tui/regexps_test \
	tests/tui/run_test \
	tests/tui/tabs_test \
	tests/tui/tasks_test \
	tests/tui/terminal_test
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

EXTRA_DIST += .clang-format .clang-tidy quickstart tests/fixtures tests/tally.awk \
	tests/includes.awk

# Files are found and not listed, so that none escapes. LINTED=FILE... picks some.
LINTED = $$(find src tui tests -name '*.[ch]' ! -path 'tests/fixtures/*')
LINT_JOBS = 1
.PHONY: format lint tally
format:
	$(AM_V_at)cd $(srcdir) && clang-format -i $(LINTED)

lint: $(BUILT_SOURCES) config.h
	$(AM_V_at)cd $(srcdir) && clang-format --dry-run --Werror $(LINTED)
	$(AM_V_at)cd $(srcdir) && $(AWK) -f tests/includes.awk $(LINTED)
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
