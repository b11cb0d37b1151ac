#include "remarks/compare/units.h"

#include "base/path.h"
#include "remarks/analysis/cache.h"

enum { ENDING_PARTS_MOST = 16 };

Text unit_name(const Run *run, uint32_t input) {
    Text name = path_ending(run_input_path(run, input), 1);
    return text_take_field(&name, ".");
}

bool input_is_unit(const Run *run, uint32_t input) {
    const Input *own = &run->inputs.items[input];
    Text name = path_ending(run_input_path(run, input), 1);
    bool is_named_so = text_contains(name, ".opt.") || text_contains(name, ".opt-record.");
    return input_holds(own, DOMAIN_REMARKS) || (!own->bytes && is_named_so);
}

static Text unit_path(const Run *run, uint32_t input) {
    Text path = run_input_path(run, input), name = unit_name(run, input);
    return text_head(path, path.length - path_ending(path, 1).length + name.length);
}

/* NO_ID if there are several. */
static uint32_t only_unit(const Run *run) {
    uint32_t found = NO_ID;
    for (uint32_t input = 0; input < run->inputs.count; input++) {
        if (!input_is_unit(run, input))
            continue;
        if (found != NO_ID)
            return NO_ID;
        found = input;
    }
    return found;
}

uint32_t *units_find_partners(const Run *run, const Run *other) {
    uint32_t *partners = array_of_no_ids(run->inputs.count);
    uint32_t only = only_unit(run);
    if (only != NO_ID)
        partners[only] = only_unit(other);
    Interner endings = {0};
    IdArray first_inputs = {0};
    for (uint32_t input = 0; input < other->inputs.count; input++)
        for (size_t parts = 1; parts <= ENDING_PARTS_MOST && input_is_unit(other, input); parts++)
            if (interner_add(&endings, path_ending(unit_path(other, input), parts)) ==
                first_inputs.count)
                ARRAY_PUSH(first_inputs, input);
    for (uint32_t input = 0; input < run->inputs.count; input++) {
        for (size_t parts = 1; parts <= ENDING_PARTS_MOST && input_is_unit(run, input); parts++) {
            StringId ending = interner_find(&endings, path_ending(unit_path(run, input), parts));
            if (ending >= first_inputs.count)
                break;
            partners[input] = first_inputs.items[ending];
        }
    }
    interner_free(&endings);
    ARRAY_FREE(first_inputs);
    return partners;
}
