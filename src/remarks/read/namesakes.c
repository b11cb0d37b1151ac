#include "remarks/read/namesakes.h"

#include "base/path.h"
#include "base/sort.h"
#include "remarks/read/crates.h"

#include <sys/stat.h>

/* What tells one file from another of its name, from least to most certain. */
typedef enum {
    PROOF_NONE,   /* a header, which may be the same from any folder */
    PROOF_FOLDER, /* the file that was compiled, so it lay where its records do */
    PROOF_DISK,
    PROOF_CRATE,
} Proof;

/* An input's use of a relative name. */
typedef struct {
    Proof proof;
    uint32_t home;    /* equal for uses of one file */
    uint32_t follows; /* without a proof: the claim that it shares code with, or NO_ID */
    bool is_downloaded, is_elsewhere;
} Claim;

typedef struct {
    Run *run;
    Sources sources;
    FileRenames uses; /* by claim */
    ARRAY(Claim) claims;
    Interner homes;
    IdArray same_as; /* by home */
} Namesakes;

static bool is_relative(Text name) {
    return !text_starts(name, "/") && !text_starts(text_from(name, 1), ":");
}

static Text stem_of(Text path) {
    Text name = path_ending(path, 1);
    return text_take_field(&name, ".");
}

static void add_path_beside(Buffer *out, const Run *run, FileUse use) {
    Buffer path = {0};
    buffer_add(&path, run_input_folder(run, use.input));
    buffer_add(&path, run_text(run, use.file));
    path_add_tidy(out, buffer_text(&path));
    buffer_free(&path);
}

static Claim judge(Namesakes *namesakes, FileUse use) {
    Text name = run_text(namesakes->run, use.file);
    Text input = run_input_path(namesakes->run, use.input), crate = crate_of_input(input);
    Claim claim = {.proof = PROOF_NONE, .follows = NO_ID};
    Buffer home = {0};
    add_path_beside(&home, namesakes->run, use);
    struct stat status;
    if (crate.length) {
        CrateHome place = crate_home(&namesakes->sources, input);
        claim.is_downloaded = place == CRATE_DOWNLOADED;
        /* The members of a workspace have their folders in their names already. */
        claim.is_elsewhere =
            claim.is_downloaded || (place == CRATE_ELSEWHERE && text_starts(name, "src/"));
        claim.proof = claim.is_elsewhere || place == CRATE_UNKNOWN ? PROOF_CRATE : PROOF_NONE;
        buffer_set(&home, crate);
    } else if (stat(buffer_string(&home), &status) == 0) {
        claim.proof = PROOF_DISK;
        buffer_clear(&home);
        buffer_printf(&home, "%ju %ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    } else if (!text_starts(name, "..") && text_equal(stem_of(name), stem_of(input))) {
        claim.proof = PROOF_FOLDER;
    }
    buffer_printf(&home, " %u", use.file);
    claim.home = interner_add(&namesakes->homes, buffer_text(&home));
    if (claim.home == namesakes->same_as.count)
        ARRAY_PUSH(namesakes->same_as, claim.home);
    buffer_free(&home);
    return claim;
}

/* The remarks, each with its first input, and then the records that tell of their later inputs. */
static size_t count_mentions(const RemarkIndex *index) {
    return remark_count(index) + index->vectorizer.count + index->sizes.count;
}

static RemarkRecord mention_at(const RemarkIndex *index, size_t at) {
    if (at < remark_count(index))
        return (RemarkRecord){(RemarkId)at, index->tallies.items[at].input};
    at -= remark_count(index);
    return at < index->vectorizer.count ? index->vectorizer.items[at]
                                        : index->sizes.items[at - index->vectorizer.count];
}

static FileUse use_of(const RemarkIndex *index, RemarkRecord mention) {
    return (FileUse){remark_at(index, mention.remark)->location.file, mention.input};
}

static void collect_claims(Namesakes *namesakes) {
    const RemarkIndex *index = run_remarks(namesakes->run);
    FileUse last = {NO_ID, 0};
    for (size_t at = 0; at < count_mentions(index); at++) {
        FileUse use = use_of(index, mention_at(index, at));
        if (use.file == NO_ID || (use.file == last.file && use.input == last.input))
            continue;
        last = use;
        if (is_relative(run_text(namesakes->run, use.file)) &&
            KEYSET_ADD_IF_NEW(&namesakes->uses.keys, use)) {
            ARRAY_PUSH(namesakes->claims, judge(namesakes, use));
            ARRAY_PUSH(namesakes->uses.names, use.file);
        }
    }
}

static uint32_t home_of(const Namesakes *namesakes, const Claim *claim) {
    uint32_t home = claim->home;
    while (namesakes->same_as.items[home] != home)
        home = namesakes->same_as.items[home];
    return home;
}

static void join_claims(Namesakes *namesakes, uint32_t first, uint32_t second) {
    Claim *a = &namesakes->claims.items[first], *b = &namesakes->claims.items[second];
    if (a->proof == PROOF_NONE || b->proof == PROOF_NONE) {
        Claim *unproven = a->proof == PROOF_NONE ? a : b;
        uint32_t other = unproven == a ? second : first;
        Proof proof = namesakes->claims.items[other].proof;
        if (unproven->follows == NO_ID && (proof == PROOF_FOLDER || proof == PROOF_DISK))
            unproven->follows = other;
    } else if (a->proof == PROOF_FOLDER || b->proof == PROOF_FOLDER) {
        uint32_t home_a = home_of(namesakes, a), home_b = home_of(namesakes, b);
        namesakes->same_as.items[MAX(home_a, home_b)] = MIN(home_a, home_b);
    }
}

/* One file may be compiled into two folders, as for a static and a shared library. Then the same
 * function has remarks on the same line from both. */
static void join_second_builds(Namesakes *namesakes) {
    const RemarkIndex *index = run_remarks(namesakes->run);
    StringId main_symbol = run_find(namesakes->run, "main");
    KeySet lines = {0};
    IdArray first_claims = {0};
    for (size_t i = 0; i < count_mentions(index); i++) {
        RemarkRecord mention = mention_at(index, i);
        const Remark *remark = remark_at(index, mention.remark);
        FileUse use = use_of(index, mention);
        uint32_t at = KEYSET_FIND(&namesakes->uses.keys, use);
        if (at == NO_ID || remark->symbol == main_symbol)
            continue;
        const uint32_t key[] = {use.file, remark->symbol, remark->location.line};
        uint32_t line = KEYSET_ADD(&lines, key);
        if (line >= first_claims.count) {
            ARRAY_PUSH(first_claims, at);
            continue;
        }
        uint32_t *first = &first_claims.items[line];
        join_claims(namesakes, *first, at);
        if (namesakes->claims.items[*first].proof == PROOF_NONE)
            *first = at;
    }
    keyset_free(&lines);
    ARRAY_FREE(first_claims);
}

static FileUse use_at(const Namesakes *namesakes, uint32_t claim) {
    return *KEYSET_AT(&namesakes->uses.keys, FileUse, claim);
}

/* The claims with a proof, those of one name together. The caller frees them. */
static IdArray sorted_claims(const Namesakes *namesakes) {
    IdArray ids = {0};
    uint64_t *keys = MEMORY_NEW(uint64_t, namesakes->claims.count);
    for (uint32_t at = 0; at < namesakes->claims.count; at++) {
        keys[ids.count] = use_at(namesakes, at).file;
        if (namesakes->claims.items[at].proof != PROOF_NONE)
            ARRAY_PUSH(ids, at);
    }
    sort_by_keys(ids.items, keys, ids.count);
    free(keys);
    return ids;
}

/* Of the claims that start the list and are of one name; `*homes_differ` says if it is shared. */
static size_t count_namesakes(const Namesakes *namesakes, const uint32_t *ids, size_t count,
                              bool *homes_differ) {
    const Claim *claims = namesakes->claims.items;
    size_t length = 1;
    *homes_differ = false;
    for (; length < count && use_at(namesakes, ids[length]).file == use_at(namesakes, *ids).file;
         length++)
        *homes_differ |=
            home_of(namesakes, &claims[ids[length]]) != home_of(namesakes, &claims[*ids]);
    return length;
}

/* How long the folders are that all of these files lie in. */
static size_t shared_lead(const Namesakes *namesakes, const uint32_t *ids, size_t count) {
    Buffer first = {0}, other = {0};
    add_path_beside(&first, namesakes->run, use_at(namesakes, *ids));
    Text lead = path_folder(buffer_text(&first));
    for (size_t i = 1; i < count; i++) {
        buffer_clear(&other);
        add_path_beside(&other, namesakes->run, use_at(namesakes, ids[i]));
        while (!text_equal(text_head(buffer_text(&other), lead.length), lead))
            lead = path_folder(text_head(lead, lead.length - 1));
    }
    buffer_free(&first);
    buffer_free(&other);
    return lead.length;
}

static StringId new_name(Namesakes *namesakes, uint32_t claim, size_t lead) {
    Run *run = namesakes->run;
    FileUse use = use_at(namesakes, claim);
    Buffer name = {0};
    if (namesakes->claims.items[claim].proof == PROOF_CRATE) {
        buffer_add(&name, crate_of_input(run_input_path(run, use.input)));
        path_join(&name, run_text(run, use.file));
        lead = 0;
    } else {
        add_path_beside(&name, run, use);
    }
    StringId id = interner_add(&run->strings, text_from(buffer_text(&name), lead));
    buffer_free(&name);
    if (namesakes->claims.items[claim].is_downloaded)
        ARRAY_PUSH(run_remarks(run)->dependencies, id);
    return id;
}

/* Returns whether any file needs another name; it gets it only if `renames`. */
static bool find_names(Namesakes *namesakes, bool renames) {
    IdArray ids = sorted_claims(namesakes);
    StringId *names = array_of_no_ids(namesakes->same_as.count);
    bool found = false, homes_differ;
    for (size_t start = 0, count; start < ids.count; start += count) {
        const uint32_t *group = ids.items + start;
        count = count_namesakes(namesakes, group, ids.count - start, &homes_differ);
        size_t lead = homes_differ ? shared_lead(namesakes, group, count) : 0;
        for (size_t i = 0; i < count; i++) {
            const Claim *claim = &namesakes->claims.items[group[i]];
            if (!homes_differ && !claim->is_elsewhere)
                continue;
            found = true;
            StringId *name = &names[home_of(namesakes, claim)];
            if (renames && *name == NO_ID)
                *name = new_name(namesakes, group[i], lead);
            if (renames)
                namesakes->uses.names.items[group[i]] = *name;
        }
    }
    free(names);
    ARRAY_FREE(ids);
    return found;
}

static void name_followers(Namesakes *namesakes) {
    StringId *names = namesakes->uses.names.items;
    for (size_t at = 0; at < namesakes->claims.count; at++)
        if (namesakes->claims.items[at].follows != NO_ID)
            names[at] = names[namesakes->claims.items[at].follows];
}

void namesakes_separate(Run *run, const SourceSearch *search) {
    bool is_alone = run->inputs.count == 1 && !crate_of_input(run_input_path(run, 0)).length;
    if (is_alone)
        return;
    Namesakes namesakes = {.run = run, .sources.search = search};
    collect_claims(&namesakes);
    if (find_names(&namesakes, false)) {
        join_second_builds(&namesakes);
        if (find_names(&namesakes, true)) {
            name_followers(&namesakes);
            remark_index_rename_files(run_remarks(run), &namesakes.uses);
        }
    }
    sources_free(&namesakes.sources);
    keyset_free(&namesakes.uses.keys);
    ARRAY_FREE(namesakes.uses.names);
    ARRAY_FREE(namesakes.claims);
    interner_free(&namesakes.homes);
    ARRAY_FREE(namesakes.same_as);
}
