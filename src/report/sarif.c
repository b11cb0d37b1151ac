/* SARIF 2.1.0: the diagnostics format's rows, for code scanning. */
#include "base/intern.h"
#include "base/number.h"
#include "base/utf8.h"
#include "config.h"
#include "report/excerpt.h"
#include "report/fingerprint.h"
#include "report/importance.h"
#include "report/statement.h"
#include "report/writers.h"

#include <inttypes.h>

/* GitHub refuses an upload of over 25,000 results or of over 10 MB after gzip, and allows 255
 * characters for a rule's name and 1,024 for its descriptions. We count bytes before compression,
 * and keep the last half megabyte for the notifications. */
enum {
    RESULTS_MOST = 25000,
    RESULTS_AND_RULES_BYTES = 9500000,
    RULE_ID_BYTES_MOST = 200,
    PATH_BYTES_MOST = 4096, /* no file has a longer one */
    NOTIFICATIONS_MOST = 50,
    SENTENCE_WIDTH_MOST = 1000,
};

/* The contents of the log's two long arrays. */
typedef struct {
    Buffer results, rules;
    size_t result_count;
    Interner rule_ids;
} Log;

/* In a message, braces make a placeholder and [text](target) a link. */
static void add_message(Buffer *out, Text words) {
    Buffer escaped = {0};
    bool has_link = text_contains(words, "](");
    for (size_t i = 0; i < words.length; i++) {
        char c = words.data[i];
        if (c == '{' || c == '}')
            buffer_add_char(&escaped, c);
        else if (has_link && (c == '[' || c == ']' || c == '\\'))
            buffer_add_char(&escaped, '\\');
        buffer_add_char(&escaped, c);
    }
    buffer_add_string(out, "\"message\": {\"text\": ");
    export_add_json_string(out, buffer_text(&escaped));
    buffer_add_char(out, '}');
    buffer_free(&escaped);
}

static void add_uri(Buffer *out, Text path) {
    buffer_add_string(out, text_starts(path, "/") ? "\"file://" : "\"");
    for (size_t i = 0; i < path.length; i++) {
        char c = path.data[i];
        if (char_is_word(c) || (c && strchr("/.-~+", c)))
            buffer_add_char(out, c);
        else
            buffer_printf(out, "%%%02X", (unsigned char)c);
    }
    buffer_add_char(out, '"');
}

/* Compilers count bytes, and SARIF characters. */
static uint32_t column_in_characters(SourcePlace place) {
    if (!place.file || place.line > place.file->line_count)
        return place.column;
    Text before = text_head(place.file->lines[place.line - 1], place.column - 1);
    uint32_t column = place.column - (uint32_t)before.length;
    for (; before.length; column++)
        utf8_take(&before);
    return column;
}

static void add_location(Buffer *out, const Statement *statement) {
    SourcePlace place = statement->place;
    buffer_add_string(out, "{\"physicalLocation\": {\"artifactLocation\": {\"uri\": ");
    add_uri(out, text_head(buffer_text(&statement->path), PATH_BYTES_MOST));
    buffer_printf(out, "}, \"region\": {\"startLine\": %u", MAX(place.line, 1));
    if (place.line && place.column)
        buffer_printf(out, ", \"startColumn\": %u", column_in_characters(place));
    buffer_add_string(out, "}}}");
}

static void add_result(Buffer *out, const Statement *statement, Text rule,
                       Fingerprint fingerprint) {
    Buffer sentence = {0}, words = {0};
    statement_add_sentence(statement, &sentence);
    excerpt_add(&words, buffer_text(&sentence), SENTENCE_WIDTH_MOST);
    buffer_clear(&sentence);
    statement_add_advice(statement, &sentence);
    excerpt_add(&words, buffer_text(&sentence), SENTENCE_WIDTH_MOST);
    buffer_add_string(out, "\n{\"ruleId\": ");
    export_add_json_string(out, rule);
    buffer_printf(out, ", \"level\": \"%s\", ", statement->is_problem ? "warning" : "note");
    add_message(out, buffer_text(&words));
    buffer_add_string(out, ", \"locations\": [");
    add_location(out, statement);
    /* GitHub reads no fingerprint of another name. */
    buffer_printf(out,
                  "], \"partialFingerprints\": {\"primaryLocationLineHash\": \"%016" PRIx64
                  ":%" PRIu32 "\"}}",
                  fingerprint.hash, fingerprint.occurrence);
    buffer_free(&sentence);
    buffer_free(&words);
}

/* Takes over the words. */
static void add_description(Buffer *out, const char *name, Buffer *words) {
    buffer_printf(out, ", \"%s\": {\"text\": ", name);
    export_add_json_string(out, buffer_text(words));
    buffer_add_char(out, '}');
    buffer_free(words);
}

static void add_rule(Buffer *out, const View *view, Text id) {
    buffer_add_string(out, "\n{\"id\": ");
    export_add_json_string(out, id);
    Text kind = text_from(id, strlen(view->name) + strlen("/"));
    Buffer title = {0}, full = {0}, help = {0};
    buffer_printf(&title, "%s%s%.*s", view->title, kind.length ? ": " : "", TEXT_ARGS(kind));
    /* The rest of a view's help is about the browser's keys. */
    Text about = text_of(view->help);
    about = text_take_field(&about, ". ");
    text_take_end(&about, ".");
    buffer_printf(&full, "%s. From optscope's view '%s': %.*s.", buffer_string(&title), view->name,
                  TEXT_ARGS(about));
    buffer_printf(&help,
                  "The message says what was found and, after \"Try:\", what may mend it. To see "
                  "the evidence, open the same captures with: optscope --view %s",
                  view->name);
    add_description(out, "shortDescription", &title);
    add_description(out, "fullDescription", &full);
    add_description(out, "help", &help);
    buffer_add_char(out, '}');
}

static void set_rule_id(Buffer *id, const Export *export, Row row) {
    buffer_clear(id);
    buffer_printf(id, "%s/", export->view->name);
    table_add_rule(export->table, row, id);
    buffer_truncate(id, MIN(id->length - text_ends(buffer_text(id), "/"), RULE_ID_BYTES_MOST));
}

/* False if the result and its rule do not fit. */
static bool add_to_log(Log *log, const View *view, const Statement *statement, Text rule,
                       Fingerprint fingerprint) {
    size_t results_length = log->results.length, rules_length = log->rules.length;
    buffer_separate(&log->results, ",");
    add_result(&log->results, statement, rule, fingerprint);
    if (interner_find(&log->rule_ids, rule) == NO_ID) {
        buffer_separate(&log->rules, ",");
        add_rule(&log->rules, view, rule);
    }
    if (log->results.length + log->rules.length > RESULTS_AND_RULES_BYTES) {
        buffer_truncate(&log->results, results_length);
        buffer_truncate(&log->rules, rules_length);
        return false;
    }
    interner_add(&log->rule_ids, rule);
    log->result_count++;
    return true;
}

/* Returns how many rows with a place it had no room for. */
static size_t fill_log(Log *log, const Export *export) {
    Fingerprint *fingerprints = fingerprints_make(export);
    IdArray rows = importance_order(export);
    Statement statement = {
        .table = export->table, .wanted = export->wanted, .chosen = export->chosen};
    Buffer rule = {0};
    size_t placed = 0;
    bool has_room = true;
    ARRAY_EACH(row, rows) {
        if (!fingerprints[*row].occurrence)
            continue;
        placed++;
        if (!has_room || log->result_count == RESULTS_MOST)
            continue;
        statement_make(&statement, *row);
        set_rule_id(&rule, export, *row);
        has_room =
            add_to_log(log, export->view, &statement, buffer_text(&rule), fingerprints[*row]);
    }
    statement_free(&statement);
    buffer_free(&rule);
    ARRAY_FREE(rows);
    free(fingerprints);
    return placed - log->result_count;
}

static void add_notification(Buffer *out, Text words) {
    Buffer excerpt = {0};
    excerpt_add(&excerpt, words, SENTENCE_WIDTH_MOST);
    buffer_separate(out, ",");
    buffer_add_string(out, "\n{");
    add_message(out, buffer_text(&excerpt));
    buffer_add_char(out, '}');
    buffer_free(&excerpt);
}

static void add_notifications(Buffer *out, const Warnings *warnings) {
    IdArray order = warnings_by_importance(warnings);
    for (size_t i = 0; i < MIN(order.count, NOTIFICATIONS_MOST); i++)
        add_notification(out, warnings->list.items[order.items[i]]);
    if (order.count > NOTIFICATIONS_MOST) {
        Buffer words = {0};
        buffer_printf(&words, "%s more warning%s left out",
                      COUNTED(order.count - NOTIFICATIONS_MOST));
        add_notification(out, buffer_text(&words));
        buffer_free(&words);
    }
    ARRAY_FREE(order);
}

void export_write_sarif(FILE *out, const Export *export, const IdArray *columns) {
    (void)columns;
    Log log = {0};
    export_warn_of_left_out(export, fill_log(&log, export));
    Buffer notifications = {0};
    add_notifications(&notifications, export->warnings);
    fputs("{\"$schema\": \"https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
          "sarif-schema-2.1.0.json\",\n\"version\": \"2.1.0\", \"runs\": [{\"columnKind\": "
          "\"unicodeCodePoints\", \"results\": [",
          out);
    export_flush(out, &log.results);
    fputs("],\n\"tool\": {\"driver\": {\"name\": \"" PACKAGE_NAME
          "\", \"version\": \"" PACKAGE_VERSION "\", \"rules\": [",
          out);
    export_flush(out, &log.rules);
    fputs(
        "]}},\n\"invocations\": [{\"executionSuccessful\": true, \"toolExecutionNotifications\": [",
        out);
    export_flush(out, &notifications);
    fputs("]}]}]}\n", out);
    buffer_free(&notifications);
    buffer_free(&log.results);
    buffer_free(&log.rules);
    interner_free(&log.rule_ids);
}
