/* The words of findings. They all stand in data/findings.txt, which explains their syntax. Code
 * names an entry by its id, and gives values for the blanks in it. */
#ifndef OPTSCOPE_CORE_WORDING_H
#define OPTSCOPE_CORE_WORDING_H

#include "base/arena.h"
#include "table/column.h"

#include <math.h>

/* The Overview is in this order. Within each, findings with a share of time come first, from the
 * largest, and the rest stay in the order of adding. */
typedef enum {
    WEIGHT_LOADED,  /* what was read */
    WEIGHT_LOST,    /* input was lost */
    WEIGHT_HOT,     /* code in which a profile found the time */
    WEIGHT_ALARM,   /* something runs away */
    WEIGHT_OUTCOME, /* an optimization that failed; when comparing, one gained or lost */
    WEIGHT_NOTABLE, /* the largest or hottest of its kind */
    WEIGHT_DRIFT,   /* figures that moved, and hints */
} Weight;

/* A finding's severity. When comparing, a problem got worse and a good thing better. */
typedef enum { GRADE_NOTE, GRADE_PROBLEM, GRADE_GOOD, GRADE_COUNT } Grade;

typedef struct {
    const char *id, *words, *advice;
    const char *topic; /* NULL for a phrase */
    Grade grade;
    Weight weight;
} Wording;

/* A null cell is a value that is not given. */
typedef struct {
    const char *name;
    Cell cell;
    Unit unit;
    bool is_signed;
    Text for_others; /* if it is the program's data: what a report for other people says instead */
} Value;

typedef struct {
    const Value *items;
    size_t count;
} Values;

#define VALUES(...)                                                                                \
    ((Values){(const Value[]){__VA_ARGS__}, sizeof((const Value[]){__VA_ARGS__}) / sizeof(Value)})
#define NO_VALUES ((Values){0})

static inline Value value_text(const char *name, Text text) {
    return (Value){name, cell_text(text), UNIT_TEXT};
}

static inline Value value_string(const char *name, const char *string) {
    return value_text(name, text_of(string));
}

/* A demangled name, which is shortened. */
static inline Value value_symbol(const char *name, Text symbol) {
    return (Value){name, cell_text(symbol), UNIT_SYMBOL};
}

static inline Value value_count(const char *name, uint64_t count) {
    return (Value){name, cell_count(count), UNIT_COUNT};
}

static inline Value value_rounded(const char *name, double number) {
    return (Value){name, cell_integer(llrint(number)), UNIT_COUNT};
}

static inline Value value_percent(const char *name, double percent) {
    return (Value){name, cell_real(percent), UNIT_PERCENT};
}

static inline Value value_if(bool is_given, Value value) {
    if (!is_given)
        value.cell = CELL_UNKNOWN;
    return value;
}

/* It has no text, and only decides whether a part of the words is there. */
static inline Value value_flag(const char *name, bool is_set) {
    return value_if(is_set, value_text(name, TEXT("")));
}

/* The id must be in the table. */
const Wording *wording_find(const char *id);
const Wording *wording_all(size_t *count);
/* The id without its variant. */
Text wording_rule(const Wording *wording);

typedef enum { FOR_OWNER, FOR_OTHERS } Audience;

/* Adds the words or the advice of an entry, with the values filled in. Of two values with one name,
 * the last counts. */
void wording_fill(Buffer *out, const char *words, Values values, Audience audience);
/* Takes the name of the next value that the words ask for. False at their end. */
bool wording_take_name(Text *words, Text *name);

void phrase_add(Buffer *out, const char *id, Values values);
Text phrase(Arena *arena, const char *id, Values values);

#endif
