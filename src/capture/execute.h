/* Runs a plan's command to its end, with its output on our standard error unless a build started
 * it. Call it between signals_catch and signals_release. ^C is for the command: we wait on, and a
 * second one kills it. After SIGTERM or SIGHUP, the command gets SIGTERM and a few
 * seconds to end. */
#ifndef OPTSCOPE_CAPTURE_EXECUTE_H
#define OPTSCOPE_CAPTURE_EXECUTE_H

#include "core/recipe.h"

/* A hung regexp writes its trace until the disk is full. */
enum { DIVERTED_GB_MOST = 4 };

typedef enum {
    COMMAND_SUCCEEDED,
    COMMAND_FAILED,      /* `number` is its status */
    COMMAND_KILLED,      /* `number` is the signal */
    COMMAND_INTERRUPTED, /* `number` is the signal that told us to end, or 0 for ^C */
    COMMAND_OVER_LIMIT,
} CommandEnding;

typedef struct {
    CommandEnding ending;
    int number;
    bool is_empty; /* a stream was diverted, and held only the command's other output */
} CommandOutcome;

/* Whether a signal has come already, so that no command is started. If so, sets the outcome. */
bool plan_is_interrupted(CommandOutcome *outcome);
/* False if it could not be started, or its capture could not be written. */
bool plan_execute(const CapturePlan *plan, CommandOutcome *outcome, Error *error);

#endif
