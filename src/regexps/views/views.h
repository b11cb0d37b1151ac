/* The views, findings and reports of regexps. */
#ifndef OPTSCOPE_REGEXPS_VIEWS_VIEWS_H
#define OPTSCOPE_REGEXPS_VIEWS_VIEWS_H

#include "core/findings.h"
#include "core/legacy_report.h"
#include "core/player.h"
#include "regexps/analysis/cache.h"

extern const View tree_view, sequences_view, cycles_view, places_view, patterns_view, loops_view,
    bytecode_view;
extern const Player replay_player;
extern const FindingSource regexp_findings;
extern const LegacyReport regexp_sequences_report;

#endif
