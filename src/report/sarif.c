/* SARIF 2.1.0: the diagnostics format's rows, for code scanning. */
#include "base/intern.h"
#include "base/utf8.h"
#include "config.h"
#include "report/statement.h"
#include "report/writers.h"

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
    add_uri(out, buffer_text(&statement->path));
    buffer_printf(out, "}, \"region\": {\"startLine\": %u", MAX(place.line, 1));
    if (place.line && place.column)
        buffer_printf(out, ", \"startColumn\": %u", column_in_characters(place));
    buffer_add_string(out, "}}}");
}

static void add_result(Buffer *out, const Statement *statement, Text rule) {
    Buffer words = {0};
    statement_add_sentence(statement, &words);
    statement_add_advice(statement, &words);
    buffer_add_string(out, "{\"ruleId\": ");
    export_add_json_string(out, rule);
    buffer_printf(out, ", \"level\": \"%s\", ", statement->is_problem ? "warning" : "note");
    add_message(out, buffer_text(&words));
    buffer_add_string(out, ", \"locations\": [");
    add_location(out, statement);
    buffer_add_string(out, "]}");
    buffer_free(&words);
}

static void write_results(FILE *out, const Export *export, Interner *rules) {
    Statement statement = {.table = export->table, .wanted = export->wanted};
    Buffer rule = {0}, text = {0};
    for (size_t i = 0; i < export->rows.count && !ferror(out); i++) {
        statement_make(&statement, export->rows.rows[i]);
        if (!statement.path.length)
            continue;
        buffer_clear(&rule);
        buffer_printf(&rule, "%s/", export->view->name);
        table_add_rule(export->table, export->rows.rows[i], &rule);
        Text id = buffer_text(&rule);
        text_take_end(&id, "/");
        buffer_add_string(&text, interner_count(rules) ? ",\n" : "\n");
        interner_add(rules, id);
        add_result(&text, &statement, id);
        export_flush(out, &text);
    }
    statement_free(&statement);
    buffer_free(&rule);
    buffer_free(&text);
}

static void add_tool(Buffer *out, const Export *export, const Interner *rules) {
    buffer_add_string(out, "\"tool\": {\"driver\": {\"name\": \"" PACKAGE_NAME
                           "\", \"version\": \"" PACKAGE_VERSION "\", \"rules\": [");
    ARRAY_EACH(id, rules->texts) {
        buffer_add_string(out, id == rules->texts.items ? "\n{\"id\": " : ",\n{\"id\": ");
        export_add_json_string(out, *id);
        buffer_add_string(out, ", \"fullDescription\": {\"text\": ");
        export_add_json_string(out, text_of(export->view->help));
        buffer_add_string(out, "}}");
    }
    buffer_add_string(out, "]}}");
}

static void add_invocation(Buffer *out, const Warnings *warnings) {
    buffer_add_string(out, "\"invocations\": [{\"executionSuccessful\": true, "
                           "\"toolExecutionNotifications\": [");
    for (size_t i = 0; i < warnings->list.count; i++) {
        buffer_add_string(out, i ? ",\n{" : "\n{");
        add_message(out, warnings->list.items[i]);
        buffer_add_char(out, '}');
    }
    buffer_add_string(out, "]}]");
}

void export_write_sarif(FILE *out, const Export *export, const IdArray *columns) {
    (void)columns;
    Interner rules = {0};
    fputs("{\"$schema\": \"https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
          "sarif-schema-2.1.0.json\",\n\"version\": \"2.1.0\", \"runs\": [{\"columnKind\": "
          "\"unicodeCodePoints\", \"results\": [",
          out);
    write_results(out, export, &rules);
    Buffer text = {0};
    buffer_add_string(&text, "],\n");
    add_tool(&text, export, &rules);
    buffer_add_string(&text, ",\n");
    add_invocation(&text, export->warnings);
    buffer_add_string(&text, "}]}\n");
    export_flush(out, &text);
    buffer_free(&text);
    interner_free(&rules);
}
