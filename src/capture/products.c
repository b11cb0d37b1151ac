#include "capture/products.h"

#include "core/captured.h"
#include "input/whole_file.h"

#include <inttypes.h>

#define KIND "product-"

const char *product_subject(CapturePlan *plan, const char *path, uint64_t hash) {
    return arena_printf(&plan->arena, KIND "%016" PRIx64 ":%s", hash, path).data;
}

const char *product_subject_now(CapturePlan *plan, const char *path) {
    uint64_t hash;
    return path && whole_file_hash(path, &hash) ? product_subject(plan, path, hash) : NULL;
}

static const char *parse(const char *subject, uint64_t *hash) {
    Text rest = text_of(subject);
    bool is_product = text_take(&rest, KIND) && text_take_hex(&rest, hash) && text_take(&rest, ":");
    return is_product ? rest.data : NULL;
}

const char *product_path(const char *subject) {
    return parse(subject, &(uint64_t){0});
}

bool product_has_changed(const char *subject) {
    uint64_t hash;
    const char *path = parse(subject, &hash);
    return path && !whole_file_has_hash(path, hash);
}

void products_replace_profiles(CapturePlan *plan, const KeptIndex *index) {
    ARRAY_EACH(file, index->files) {
        ARRAY_EACH(subject, file->subjects) {
            const char *path = product_path(*subject);
            if (path && plan_is_new(plan, path) && product_has_changed(*subject))
                ARRAY_PUSH(plan->subjects, arena_copy(&plan->arena, text_of(*subject)).data);
        }
    }
}
