/* The quick way through GCC's JSON. It takes records that have GCC's keys and nothing wrong with
 * them, in any order and spacing, and leaves all else to yajl, which never sees what was taken.
 *
 * A scope is a record with "children", and can be megabytes long. The scanner keeps the text that
 * opened it, takes the children one by one, and reads that text again when the scope ends. */
#ifndef OPTSCOPE_REMARKS_READ_GCC_SCANNER_H
#define OPTSCOPE_REMARKS_READ_GCC_SCANNER_H

#include "remarks/read/gcc_record.h"

/* Far more than GCC needs, and far less than the limits that gcc_tree.c enforces. */
enum { GCC_SCANNER_SCOPES_MOST = 32, GCC_SCANNER_OPENINGS_MOST = 256 * 1024 };

typedef struct GccScanner GccScanner;

/* The sink and the recorder outlive the scanner. */
GccScanner *gcc_scanner_open(Sink *sink, GccRecorder *recorder);
void gcc_scanner_close(GccScanner *scanner);

/* Takes as much as it can, and returns how many bytes that is. The text follows either what the
 * last call took, or a record that yajl read. `is_inside_scope` says whether yajl is in one. */
size_t gcc_scanner_take(GccScanner *scanner, Text text, bool is_inside_scope);

/* A scope that the scanner has begun. */
typedef struct {
    Text opening;      /* from the end of the record before it, up to its first child */
    bool has_children; /* some were taken */
} GccOpenScope;

/* Before yajl takes over, it must be shown these, starting at 0 with the outermost. */
size_t gcc_scanner_scope_count(const GccScanner *scanner);
GccOpenScope gcc_scanner_scope(const GccScanner *scanner, size_t position);
void gcc_scanner_forget_scopes(GccScanner *scanner);

#endif
