/* What a cause looks at, and the claim that it makes. */
#ifndef OPTSCOPE_HOTSPOTS_CAUSES_SCENE_H
#define OPTSCOPE_HOTSPOTS_CAUSES_SCENE_H

#include "hotspots/causes/build.h"
#include "hotspots/causes/causes.h"
#include "machine/iteration.h"
#include "profile/routine_code.h"

typedef struct {
    Study *study;
    const ProfileIndex *index;
    const HotSpot *spot;
    Build build; /* of the spot's own function */

    /* The rest is there after scene_read_code. */
    const RoutineCode *code;
    uint32_t routine, loop; /* `loop` is NO_ID for the code outside loops */
    Steps steps;
    Time time; /* of that code, without inner loops */
    /* By instruction: the share of that time which it caused. A sample lands on the instruction
     * after the one that takes the time. */
    double *waits;
} Scene;

Scene scene_open(Study *study, const HotSpot *spot);
void scene_read_code(Scene *scene, uint32_t routine, uint32_t loop);
void scene_close(Scene *scene);

static inline double scene_wait(const Scene *scene, const Step *step) {
    return scene->waits[step->instruction];
}

/* NULL for NO_ID. */
static inline const Step *scene_step(const Scene *scene, uint32_t id) {
    return id == NO_ID ? NULL : &scene->steps.items[id];
}

OwnFrame scene_frame(const Scene *scene, const Step *step);
/* The text of the step's own source line, or empty. */
Text scene_line(const Scene *scene, const Step *step);
Text scene_statement(const Scene *scene, const Step *step);
Text scene_access(const Scene *scene, const Step *step);
/* Whether the compiler made both instructions from one place in the source, in one inlined call. */
bool scene_shares_source(const Scene *scene, uint32_t instruction, uint32_t other);
/* Whether its result comes back to it in a later iteration. */
bool scene_carries(const Scene *scene, const Step *start);
/* Whether `user` has a result of `maker` among its inputs. */
bool scene_feeds(const Scene *scene, const Step *maker, const Step *user);

typedef bool (*StepTest)(const Scene *scene, const Step *step);

/* The steps that pass a test. */
typedef struct {
    const Step *worst; /* that was waited for longest; NULL if there are none */
    double wait;
    size_t count;
} Suspects;

Suspects scene_suspects(const Scene *scene, StepTest test);

/* The ids are those of data/findings.txt. */
typedef struct {
    const char *cause, *evidence;
    const char *remedy; /* NULL if none is known to help */
    Text remark_advice; /* or else this, from data/advice.tsv */
    const Step *step;   /* to blame; NULL for the spot itself */
    const Site *site;   /* or else a call elsewhere */
    OwnFrame frame;     /* of the step, if another is to be named than its innermost */
    double share;       /* of the scene's time if it has a step, and else of the spot's */
    DiagnosisGroup group;
    bool is_aftermath, speaks_for_its_kind;
    /* Values for the blanks in those entries. {statement}, {access}, {instruction} and {share} are
     * filled in anyway. */
    ARRAY(Value) values;
} Claim;

/* Source or machine code in quotes, and cut if it is long. It is not given if it is empty. */
Value value_code(Study *study, const char *name, Text code);
/* The step's access to memory, as the source has it. */
Value value_access(const Scene *scene, const char *name, const Step *step);
/* Its text must last as long as the study. */
void claim_add(Claim *claim, Value value);
/* Blames the worst of the suspects, if together they caused at least that share of the time. */
bool claim_wait(Claim *claim, const char *cause, Suspects suspects, double least);
/* Sets the remedy "compile with {flags}", and gives those of the flags that are not in use. False
 * if all are. */
bool claim_flags(const Scene *scene, Claim *claim, const char *remedy, const char *flags);
/* If the claim's step is in a helper such as Matrix::at, the loop's call of that says more. Places
 * the claim there, and returns the call's text if that is clear. */
Text claim_helpers_call(const Scene *scene, Claim *claim);
/* Fills in the diagnosis. */
void claim_word(const Scene *scene, Claim *claim, Diagnosis *diagnosis);

/* The causes. */
bool find_unoptimized(const Scene *scene, Claim *claim);
bool find_allocation(const Scene *scene, Claim *claim);
bool find_page_faults(const Scene *scene, Claim *claim);
bool find_lock(const Scene *scene, Claim *claim);
bool find_system_call(const Scene *scene, Claim *claim);
bool find_replaceable_call(const Scene *scene, Claim *claim);
bool find_loop_of_replaceable_calls(const Scene *scene, Claim *claim);
bool find_known_library_call(const Scene *scene, Claim *claim);
bool find_costly_library_call(const Scene *scene, Claim *claim);
bool find_other_library_call(const Scene *scene, Claim *claim);
bool find_hashing(const Scene *scene, Claim *claim);
bool find_atomic(const Scene *scene, Claim *claim);
bool find_division(const Scene *scene, Claim *claim);
bool find_long_bit_count(const Scene *scene, Claim *claim);
bool find_dependency_chain(const Scene *scene, Claim *claim);
bool find_long_extreme_chain(const Scene *scene, Claim *claim);
bool find_branch_misses(const Scene *scene, Claim *claim);
bool find_store_forwarding(const Scene *scene, Claim *claim);
bool find_pointer_chase(const Scene *scene, Claim *claim);
bool find_stride(const Scene *scene, Claim *claim);
bool find_crossed_rows(const Scene *scene, Claim *claim);
bool find_scattered_access(const Scene *scene, Claim *claim);
bool find_aliasing(const Scene *scene, Claim *claim);
bool find_spills(const Scene *scene, Claim *claim);
bool find_small_call(const Scene *scene, Claim *claim);
bool find_small_wrapped_call(const Scene *scene, Claim *claim);
bool find_scalarized(const Scene *scene, Claim *claim);
bool find_bounds_check(const Scene *scene, Claim *claim);
bool find_many_checks(const Scene *scene, Claim *claim);
bool find_not_vectorized(const Scene *scene, Claim *claim);

#endif
