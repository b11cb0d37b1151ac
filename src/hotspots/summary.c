#include "hotspots/summary.h"

#include "hotspots/places.h"

/* Copies of a loop that were inlined into several functions have one line. */
static uint32_t entry_number(KeySet *keys, Study *study, const HotSpot *spot) {
    const Diagnosis *diagnosis = spot_diagnosis(study, spot);
    CodePlace at = diagnosis->frame.place;
    uint64_t rule = diagnosis->cause ? text_hash(diagnosis_rule(diagnosis)) : spot->kind;
    bool has_place = at.line && (diagnosis->cause || spot->kind == SPOT_LOOP);
    uint64_t key[] = {diagnosis->group, 0, 0, 0};
    if (diagnosis->group == GROUP_BY_LINE) {
        key[1] = rule;
        key[2] = has_place ? at.file : NO_ID;
        key[3] = has_place ? at.line : (uint64_t)(spot - hot_spots(study)->list.items);
    }
    return KEYSET_ADD(keys, key);
}

/* Reserving helps only the calls that grow a buffer, so it is advised only if those are
 * most of it. */
static bool can_speak_for(Study *study, const SummaryEntry *entry, const HotSpot *spot) {
    enum { TELLING_ONE_IN = 20 };
    const Diagnosis *own = spot_diagnosis(study, spot);
    if (!own->speaks_for_its_kind)
        return spot->kind != SPOT_FOREIGN &&
               spot->time.weight * TELLING_ONE_IN >= entry->time.weight;
    double alike = 0;
    ARRAY_EACH(other, entry->spots)
        alike += spot_diagnosis(study, *other)->cause == own->cause ? (*other)->time.weight : 0;
    return 2 * alike >= entry->time.weight;
}

/* A spot that allocates makes a better head than one that frees. */
static void choose_head(Study *study, SummaryEntry *entry) {
    Time blamed = {0};
    ARRAY_EACH(spot, entry->spots) {
        const Diagnosis *own = spot_diagnosis(study, *spot);
        time_add(&blamed, own->blamed);
        bool says_more = !entry->head ||
                         (!own->is_aftermath && spot_diagnosis(study, entry->head)->is_aftermath);
        if (says_more && can_speak_for(study, entry, *spot))
            entry->head = *spot;
    }
    if (!entry->head)
        entry->head = entry->spots.items[0];
    entry->diagnosis = *spot_diagnosis(study, entry->head);
    entry->diagnosis.blamed = blamed;
}

static int hottest_first(const void *first, const void *second) {
    const SummaryEntry *a = first, *b = second;
    return a->time.weight != b->time.weight ? ORDER(b->time.weight, a->time.weight)
                                            : ORDER(a->head, b->head);
}

Summary summary_make(Study *study) {
    Summary summary = {0};
    KeySet keys = {0};
    ARRAY_EACH(spot, hot_spots(study)->list) {
        uint32_t id = entry_number(&keys, study, spot);
        ARRAY_COVER(summary, id);
        ARRAY_PUSH(summary.items[id].spots, spot);
        time_add(&summary.items[id].time, spot->time);
    }
    keyset_free(&keys);
    ARRAY_EACH(entry, summary)
        choose_head(study, entry);
    ARRAY_SORT(summary, hottest_first);
    return summary;
}

void summary_free(Summary *summary) {
    ARRAY_EACH(entry, *summary)
        ARRAY_FREE(entry->spots);
    ARRAY_FREE(*summary);
}

void summary_place_finding(Findings *findings, Finding *finding, Study *study,
                           const SummaryEntry *entry) {
    const Diagnosis *diagnosis = &entry->diagnosis;
    Buffer subject = {0};
    bool is_whole_function = !diagnosis->cause && entry->head->kind == SPOT_BODY;
    frame_add_subject(&subject, study, diagnosis->function,
                      is_whole_function ? &NO_OWN_FRAME : &diagnosis->frame);
    finding_add_values(findings, finding, VALUES(value_text("subject", buffer_text(&subject))));
    buffer_free(&subject);
    finding->cause = diagnosis->cause;
    finding_place_code(findings, finding, study, diagnosis->function,
                       entry->head->kind == SPOT_FOREIGN ? NO_CODE_PLACE : diagnosis->frame.place);
    finding->link = diagnosis_link(study, diagnosis, findings->arena);
    Link callers = callers_link(study, diagnosis->function, findings->arena);
    if (entry->head->kind == SPOT_FOREIGN && callers.view)
        finding->link = callers;
}
