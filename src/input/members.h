/* An archive as a folder: its files, and those of the archives in it, one after another as streams.
 * A member's path is the archive's, a slash, and its name there. Nothing is written to disk. */
#ifndef OPTSCOPE_INPUT_MEMBERS_H
#define OPTSCOPE_INPUT_MEMBERS_H

#include "input/stream.h"

#include <time.h>

typedef struct {
    unsigned depth; /* of archives in archives */
    uint64_t count, gigabytes;
} MemberLimits;

extern const MemberLimits member_limits;

typedef enum {
    MEMBER_FILE,
    MEMBER_ARCHIVE, /* comes after its own members */
    MEMBER_SPECIAL, /* a device, or a link that leads out of the archive */
} MemberKind;

/* Lasts as long as the visit. */
typedef struct {
    MemberKind kind;
    const char *path;
    Stream *stream;      /* of a file */
    const char *problem; /* of the other kinds; NULL for a sound archive */
    uint64_t size;       /* 0 if the archive does not tell */
    time_t modified;
    bool is_repeat; /* an earlier member had this path */
} Member;

typedef struct {
    void (*visit)(void *context, const Member *member);
    void *context;
    const MemberLimits *limits;
} MemberVisitor;

/* Call it before stream_read. */
bool members_are_in(Stream *stream);
/* False, with the cause, if the archive is damaged or passes a limit. */
bool members_visit(Stream *archive, const char *path, const MemberVisitor *visitor, Error *error);

/* The same for a second look at a file, whose problems were reported at the first. */
void members_visit_file(const char *path, const MemberVisitor *visitor);

/* For a path that leads through a file, as build.tar/a.c does: the length of that file's path.
 * Otherwise 0. */
size_t members_archive_in_path(const char *path);

#endif
