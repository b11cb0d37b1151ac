/* Why a hot spot takes its time. A cause is a function from a scene (scene.h) to a claim or to
 * nothing. They stand in one list in causes.c, and the first that makes a claim is the
 * diagnosis. */
#ifndef OPTSCOPE_HOTSPOTS_CAUSES_CAUSES_H
#define OPTSCOPE_HOTSPOTS_CAUSES_CAUSES_H

#include "core/wording.h"
#include "hotspots/spots.h"
#include "table/link.h"

/* Hot spots with one cause become one finding if they are blamed on one line, or share one of these
 * groups. */
typedef enum {
    GROUP_BY_LINE,
    GROUP_UNOPTIMIZED,
    GROUP_ALLOCATION,
    GROUP_LOCKS,
    GROUP_HASHING,
    GROUP_INSTRUCTION_SET
} DiagnosisGroup;

typedef struct Diagnosis {
    const Wording *cause; /* NULL if nothing stands out; the texts then have no data */
    Text words, evidence;
    Text remedy; /* no data if none is known to help */
    Time blamed; /* the part of the spot's time that the cause accounts for */
    DiagnosisGroup group;
    /* It only follows from another spot, as freeing does from allocating. So it heads its group
     * only if nothing else can. */
    bool is_aftermath;
    bool speaks_for_its_kind; /* its remedy does not help the rest of its group */
    /* What is blamed, or else the spot itself. */
    uint32_t function;
    OwnFrame frame;
    uint32_t routine, instruction; /* each may be NO_ID */
} Diagnosis;

/* It lasts as long as the study. */
const Diagnosis *spot_diagnosis(Study *study, const HotSpot *spot);
/* The diagnosis that blames the instruction, or NULL. */
const Diagnosis *diagnosis_at(Study *study, uint32_t routine, uint32_t instruction);
/* No data if it has no cause. */
Text diagnosis_rule(const Diagnosis *diagnosis);
/* Whether it has a remedy, and enough time to be worth following that. */
bool diagnosis_is_problem(const Run *run, const Diagnosis *diagnosis);
/* To the evidence: the instructions, or failing those the source. */
Link diagnosis_link(Study *study, const Diagnosis *diagnosis, Arena *arena);

#endif
