/* The stacks of one recording's samples, kept until its binaries are known.
 *
 * A stack can only be unwound with the right build of each binary, and perf writes the build ids
 * last. The recording may be a pipe, and its stacks may take gigabytes. So they wait in a temporary
 * file, compressed. */
#ifndef OPTSCOPE_PROFILE_STACK_LOG_H
#define OPTSCOPE_PROFILE_STACK_LOG_H

#include "base/text.h"

#include <stdio.h>

/* The parts are as perf wrote them, and each may be empty. */
typedef struct {
    uint64_t register_mask; /* which of perf's registers are there */
    Text registers;         /* of the program, even if the sample was taken in the kernel */
    Text chain;             /* the program's addresses that the kernel found by frame pointers */
    Text bytes;             /* a copy of the stack, from its pointer up */
} SampleStack;

typedef struct {
    uint64_t time, period;
    uint64_t offset;   /* where the sample was taken, in `binary` */
    uint32_t binary;   /* its number in the recording */
    uint32_t mappings; /* its process's newest */
    uint32_t event;
    uint32_t is_in_kernel;
    uint64_t address; /* in the process */
    uint64_t process;
} LoggedSample;

/* Zero it, add to it, and end with stack_log_close. */
typedef struct {
    FILE *file;
    struct ZSTD_CCtx_s *zstd;
    char *block; /* samples that are not yet written */
    size_t length;
    int failure; /* an errno */
} StackLog;

void stack_log_add(StackLog *log, const LoggedSample *sample, const SampleStack *stack);
/* Returns a descriptor for stack_log_read, or -1 if the log is empty or `failure` is set. */
int stack_log_close(StackLog *log);

/* Returns whether to go on. What it is given lasts until then. */
typedef bool (*StackVisitor)(void *context, const LoggedSample *sample, const SampleStack *stack);

/* Several threads may read one log. False if it could not be read to its end. */
bool stack_log_read(int descriptor, StackVisitor visit, void *context);

#endif
