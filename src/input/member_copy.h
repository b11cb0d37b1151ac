/* A member of an archive as a file in memory, for a library that must seek in it. */
#ifndef OPTSCOPE_INPUT_MEMBER_COPY_H
#define OPTSCOPE_INPUT_MEMBER_COPY_H

enum { MEMBER_COPY_LIMIT_MB = 1024 };

/* For a path such as build.tar/app. Returns a descriptor that the caller closes, or -1 if there is
 * no such member, or it is damaged or over the limit. Each call reads the archive. */
int member_copy_open(const char *path);

#endif
