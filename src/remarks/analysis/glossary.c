#include "remarks/analysis/glossary.h"

#include "remarks/analysis/facts.h"

typedef struct {
    const char *pass; /* "*" for any; "gcc" when `name` is how a GCC message starts */
    const char *name;
    const char *meaning;
} GlossaryEntry;

static const GlossaryEntry entries[] = {
#include "data/remarks.inc"
};

Text glossary_meaning(Study *study, RemarkId id) {
    const Remark *remark = study_remark(study, id);
    Text pass = run_text(study->run, remark->pass), name = run_text(study->run, remark->name);
    Text message = text_trim(remark_message(study, id));
    const GlossaryEntry *general = NULL;
    for (const GlossaryEntry *entry = entries; entry < entries + COUNT_OF(entries); entry++) {
        if (text_is(name, entry->name) && text_is(pass, entry->pass))
            return text_of(entry->meaning);
        if (strcmp(entry->pass, "gcc") == 0
                ? text_starts(message, entry->name)
                : strcmp(entry->pass, "*") == 0 && text_is(name, entry->name))
            general = entry;
    }
    return text_of(general ? general->meaning : NULL);
}
