/* The messages of Go's -gcflags=-m, -m=2 and -d=ssa/check_bce. Its errors look the same, so only
 * these are remarks. Go gives them no names, so the names are ours. */
#include "remarks/read/log_wording.h"

const LogWording log_go_wordings[] = {
    {"inlining call to {Callee}", "inline", "Inlined", "Passed"},
    {"can inline {Function} with cost {#Cost}", "inline", "CanInline"},
    {"can inline {Function}", "inline", "CanInline"},
    {"cannot inline {Callee}: function too complex: cost {#Cost} exceeds budget {#Threshold}",
     "inline", "TooComplex", "Missed"},
    {"cannot inline {Callee} into {Caller}: {Reason}", "inline", "NotInlined", "Missed"},
    {"cannot inline {Callee}: {Reason}", "inline", "CannotInline", "Missed"},
    {"devirtualizing {Call} to {Type}", "devirtualize", "Devirtualized", "Passed"},
    {"partially devirtualizing {Call} to {Type}", "devirtualize", "Devirtualized", "Passed"},
    {"PGO devirtualizing ", "devirtualize", "Devirtualized", "Passed"},
    {"Found IsInBounds$", "bounds-check", "IndexChecked", "Missed"},
    {"Found IsSliceInBounds$", "bounds-check", "SliceChecked", "Missed"},

    {"flow: ", "escape", "EscapeStep"},
    {"from {Value} at ", "escape", "EscapeStep"},
    {"moved to heap: {Value}", "escape", "MovedToHeap", "Missed"},
    {"leaking param content: {Value}", "escape", "LeakingContent"},
    {"leaking param: {Value} to result ", "escape", "LeakingToResult"},
    {"leaking param: {Value}", "escape", "LeakingParam"},
    {"parameter {Value} leaks to {Target} for {Function} with derefs=", "escape", "EscapeFlow"},
    {"parameter {Value} leaks to ", "escape", "EscapeFlow"},
    {"zero-copy string->", "escape", "ZeroCopy", "Passed"},
    {"assuming {Value} is unsafe uintptr", "escape", "UnsafeUintptr"},
    {"marking {Value} as escaping uintptr", "escape", "UnsafeUintptr"},
    {"mutates param: {Value} derefs=", "escape", "MutatesParam"},
    {"calls param: {Value} derefs=", "escape", "CallsParam"},
    {"{Value} escapes to heap$", "escape", "Escapes", "Missed"},
    {"{Value} escapes to heap[ in {Function}:][:]$", "escape", "EscapeFlow"},
    {"{Value} does not escape", "escape", "DoesNotEscape", "Passed"},
    {"{Function} capturing by ", "escape", "Captured"},
    {"{Function} ignoring self-assignment in ", "escape", "SelfAssignment"},
    {NULL},
};
