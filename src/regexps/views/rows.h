/* What the views of regexp traces share. Their facts are the patterns. */
#ifndef OPTSCOPE_REGEXPS_VIEWS_ROWS_H
#define OPTSCOPE_REGEXPS_VIEWS_ROWS_H

#include "regexps/analysis/loop_nest.h"
#include "regexps/views/views.h"

#define PATTERN_COLUMN(priority)                                                                   \
    {                                                                                              \
        .name = "pattern", .heading = "Pattern",                                                   \
        .help = "The regexp's text; V8 does not print its flags", .unit = UNIT_TEXT,               \
        .role = ROLE_KEY, .rank = (priority), .width = 20                                          \
    }
#define VARIANT_COLUMN(priority)                                                                   \
    {                                                                                              \
        .name = "variant", .heading = "Variant",                                                   \
        .help = "Which compiled form of the pattern, from 1", .unit = UNIT_PLAIN,                  \
        .role = ROLE_KEY, .rank = (priority)                                                       \
    }
#define PC_COLUMN(priority)                                                                        \
    {                                                                                              \
        .name = "pc", .heading = "pc", .help = "The offset in the bytecode", .unit = UNIT_HEX,     \
        .role = ROLE_KEY, .rank = (priority)                                                       \
    }
#define PART_COLUMN(priority)                                                                      \
    {                                                                                              \
        .name = "part", .heading = "Part",                                                         \
        .help = "The piece of the pattern that it runs, where the code tells", .unit = UNIT_TEXT,  \
        .role = ROLE_DESCRIPTION, .rank = (priority), .width = 8                                   \
    }
#define STEP_SHARE_COLUMN(priority)                                                                \
    {                                                                                              \
        .name = "percent", .heading = "Of all", .help = "Its share of all steps",                  \
        .unit = UNIT_PERCENT, .role = ROLE_SHARE, .rank = (priority)                               \
    }

#define STEP_BAR_COLUMN(priority)                                                                  \
    {                                                                                              \
        .heading = "", .unit = UNIT_BAR, .role = ROLE_SHARE, .rank = (priority),                   \
        .shown = SHOWN_ON_SCREEN                                                                   \
    }

#define REGEXP_VIEW                                                                                \
    .facts = &patterns_view, .has_data = regexps_exist, .how_to_capture = regexps_how_to_capture

extern const char regexps_how_to_capture[];
/* Whether there is bytecode; and whether there are patterns, or a capture that could have
 * had some. */
bool regexps_exist(const Run *run);
bool patterns_exist(const Run *run);

/* The patterns that a scope selects. */
typedef struct {
    Study *study;
    const RegexpProfile *profile;
    const uint32_t *patterns; /* most steps first */
    uint32_t count;
    /* One pattern was asked for. Its name then stays out of pairing keys, which is how two
     * different patterns are compared. */
    bool single;
    bool has_variants;
    bool traced; /* false for listings alone, whose counts are unknown */
} PatternChoice;

/* With listings alone, also keeps a gate from passing on the measures of the table. */
PatternChoice patterns_choose(Table *table, const Scope *scope);
/* A pattern's variants are a stretch of the profile's `variant_order`; this is where it starts. */
const VariantId *pattern_variants(const PatternChoice *choice, uint32_t pattern);
/* Adds the pattern to a pairing key, unless one pattern was asked for. */
void pattern_add_key(Buffer *key, const PatternChoice *choice, const PatternProfile *pattern);
Cell instruction_part_cell(Study *study, InstructionId id);
Cell pattern_count_cell(const PatternChoice *choice, uint64_t count);
Cell pattern_share_cell(const PatternChoice *choice, uint64_t steps);

/* The match's subject: quoted, and for other people only described. */
Value subject_value(Arena *arena, const Study *study, const MatchExtent *match);
/* Adds a paragraph on the work of a match, which ends with its subject. */
void subject_describe(Detail *detail, const char *label, Text work, Value subject);

Link pattern_link(Arena *arena, const View *view, Text pattern);
/* To that view of two patterns, side by side. */
Link rewrite_link(Arena *arena, const View *view, Text before, Text after);
/* To the places where a sequence ran; `kind` is as the places view takes it. */
Link sequence_link(Arena *arena, const char *kind, Text name);
Link instruction_link(Arena *arena, Study *study, InstructionId id);
/* `start` is NO_ID for the run's first step. */
Link replay_link(Text pattern, InstructionId start);
/* Links to the pattern in all the views but `from`; `first` is the one that Enter follows. The
 * replay starts where it first gets to `at`. */
void pattern_add_links(Links *links, Text pattern, InstructionId at, const View *from,
                       const View *first);

#endif
