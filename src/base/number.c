#include "base/number.h"

#include <inttypes.h>
#include <stdio.h>

NumberText number_grouped(int64_t value) {
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%" PRId64, value);
    int first = value < 0;
    NumberText grouped = {{0}};
    for (int i = 0, at = 0; i < length; i++) {
        if (i > first && (length - i) % 3 == 0)
            grouped.text[at++] = ',';
        grouped.text[at++] = digits[i];
    }
    return grouped;
}
