/* The quick way through LLVM's YAML: whole records straight from the block, a batch at a time. It
 * takes only those with nothing unusual. Set `layout`, and end with yaml_batches_free. */
#ifndef OPTSCOPE_REMARKS_READ_YAML_BATCHES_H
#define OPTSCOPE_REMARKS_READ_YAML_BATCHES_H

#include "remarks/read/yaml_layout.h"
#include "remarks/read/yaml_parts.h"

enum { YAML_RECENT_LINES = 1 << 10 };

/* Known by its hash alone; see hash_for_lookup. */
typedef struct {
    uint64_t hash;
    YamlLine meaning;
} RecentLine;

typedef struct {
    YamlLayout *layout;
    KnownParts parts;
    RecentLine recent[YAML_RECENT_LINES];
} YamlBatches;

/* Call it between documents. Returns how many lines it passed over. */
uint64_t yaml_batches_read(YamlBatches *batches, Lines *lines);
void yaml_batches_free(YamlBatches *batches);

#endif
