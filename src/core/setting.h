/* A number or a flag on the command line that changes how a domain reads its input. */
#ifndef OPTSCOPE_CORE_SETTING_H
#define OPTSCOPE_CORE_SETTING_H

#include "base/array.h"

#include <stdbool.h>

typedef struct {
    const char *option; /* such as "--length" */
    const char *help;
    uint32_t least, most, usual;
    bool is_flag; /* it takes no value, and is 1 when given */
} Setting;

typedef struct {
    const Setting *setting;
    uint32_t value;
} SettingValue;

/* Those that were given, in order. Zero it; its owner frees it with ARRAY_FREE. */
typedef ARRAY(SettingValue) Settings;

static inline uint32_t settings_value(const Settings *settings, const Setting *setting) {
    uint32_t value = setting->usual;
    ARRAY_EACH(given, *settings)
        if (given->setting == setting)
            value = given->value;
    return value;
}

#endif
