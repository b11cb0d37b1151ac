/* Numbers as people read them. */
#ifndef OPTSCOPE_BASE_NUMBER_H
#define OPTSCOPE_BASE_NUMBER_H

#include <stdint.h>

typedef struct {
    char text[32];
} NumberText;

/* 1234567 as 1,234,567. */
NumberText number_grouped(int64_t value);

/* A grouped number as an argument for "%s"; it lasts to the end of the full expression. */
#define GROUPED(value) (number_grouped((int64_t)(value)).text)
/* The arguments for "%s word%s". */
#define COUNTED(value) GROUPED(value), ((value) == 1 ? "" : "s")

#endif
