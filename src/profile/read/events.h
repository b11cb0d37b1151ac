/* The events of one recording: what their samples hold, what they are called, and which of them
 * is used. Zero a PerfEvents, and end with perf_events_free. */
#ifndef OPTSCOPE_PROFILE_READ_EVENTS_H
#define OPTSCOPE_PROFILE_READ_EVENTS_H

#include "core/sink.h"

enum { PERF_EVENTS_MOST = 4096 };

/* The number of the feature that perf calls HEADER_EVENT_DESC. */
enum { PERF_FEATURE_EVENT_NAMES = 12 };

typedef struct {
    StringId name; /* NO_ID until the recording gives one; a killed one never does */
    uint64_t type, config;
    uint64_t fields;                                       /* which of them its samples have */
    uint64_t counter_format, branch_format, register_mask; /* what some of those fields hold */
    uint64_t period;                                       /* of the samples that have none */
    bool stamps_all; /* other records end with some of those fields too */
    bool leaves_out_kernel, notes_switches;
    uint64_t samples;
} PerfEvent;

typedef struct {
    ARRAY(PerfEvent) list;
    KeySet ids;
    IdArray id_events;
} PerfEvents;

/* From a perf_event_attr, and the array of ids by which records name it. */
void perf_events_add(PerfEvents *events, Sink *sink, Text attributes, Text ids);
/* NULL if no event has that id. */
PerfEvent *perf_events_find(const PerfEvents *events, uint64_t id);
bool perf_event_is_clock(const PerfEvent *event);
/* From the bytes of PERF_FEATURE_EVENT_NAMES. */
void perf_events_name(PerfEvents *events, Sink *sink, Text feature);
/* From the body of a PERF_RECORD_EVENT_UPDATE, by which a pipe can name an event. */
void perf_events_update(PerfEvents *events, Sink *sink, Text body);
/* Chooses the event to use, adds it to the run's profile, and reports those left out. Returns for
 * each event its quantity if it is used, or NO_ID; the caller frees that. Cache and branch misses
 * are used beside the time, as evidence for causes. */
StringId *perf_events_choose(PerfEvents *events, Sink *sink);
void perf_events_free(PerfEvents *events);

#endif
