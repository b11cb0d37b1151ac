/* What data/capture/intercept.c, which is loaded into every process of a build, and optscope agree
 * on. A program whose name is listed is not started. optscope is, with these arguments:
 *
 *     optscope-build-step /usr/bin/gcc gcc -O2 -c k.c
 */
#ifndef OPTSCOPE_CAPTURE_INTERCEPT_H
#define OPTSCOPE_CAPTURE_INTERCEPT_H

#define BUILD_STEP_NAME "optscope-build-step"

/* Variables. The names have spaces between them, and may start with a star, as in *-gcc. */
#define INTERCEPT_NAMES "OPTSCOPE_BUILD_PROGRAMS"
#define INTERCEPT_WITH "OPTSCOPE_BUILD_SELF"

#endif
