#include "catalog/catalog.h"

extern const Domain remarks_domain, regexps_domain, pypy_domain, rpython_domain, profile_domain;

/* Readers are offered a line in this order. */
const Domain *const catalog_domains[] = {
    &remarks_domain, &regexps_domain, &pypy_domain, &rpython_domain, &profile_domain, NULL,
};

static const Tab overview_tab = {
    .name = "Overview",
    .number = 1,
    .views = (const View *const[]){&overview_view, NULL},
    .shows_source = true,
};

static const Tab inputs_tab = {
    .name = "Inputs",
    .number = 8,
    .views = (const View *const[]){&inputs_view, NULL},
};

/* Adds to the list the pointers of `more`, which ends with NULL or is NULL. */
#define ADD_ALL(list, more)                                                                        \
    for (size_t i = 0; (more) && (more)[i]; i++) {                                                 \
        assert((list).count < CATALOG_LIST_MOST);                                                  \
        (list).items[(list).count++] = (more)[i];                                                  \
    }

FormatList catalog_formats(void) {
    FormatList list = {0};
    for (const Domain *const *domain = catalog_domains; *domain; domain++)
        ADD_ALL(list, (*domain)->formats)
    return list;
}

SettingList catalog_settings(void) {
    SettingList list = {0};
    for (const Domain *const *domain = catalog_domains; *domain; domain++)
        ADD_ALL(list, (*domain)->settings)
    return list;
}

LegacyReportList catalog_legacy_reports(void) {
    LegacyReportList list = {0};
    for (const Domain *const *domain = catalog_domains; *domain; domain++)
        ADD_ALL(list, (*domain)->legacy_reports)
    return list;
}

TabList catalog_tabs(void) {
    TabList all = {{&overview_tab, &inputs_tab}, 2};
    for (const Domain *const *domain = catalog_domains; *domain; domain++)
        ADD_ALL(all, (*domain)->tabs)
    assert(all.count <= TABS_MOST);
    TabList ordered = {.count = all.count};
    ARRAY_EACH(tab, all) {
        size_t position = (*tab)->number - 1;
        assert(position < all.count && !ordered.items[position]);
        ordered.items[position] = *tab;
    }
    return ordered;
}

ViewList catalog_views(void) {
    ViewList list = {0};
    TabList tabs = catalog_tabs();
    ARRAY_EACH(tab, tabs)
        ADD_ALL(list, (*tab)->views)
    return list;
}

const View *catalog_find_view(Text name) {
    ViewList views = catalog_views();
    ARRAY_EACH(view, views)
        if (text_is(name, (*view)->name))
            return *view;
    return NULL;
}

const LegacyReport *catalog_find_legacy_report(Text name) {
    LegacyReportList reports = catalog_legacy_reports();
    ARRAY_EACH(report, reports)
        if (text_is(name, (*report)->name))
            return *report;
    return NULL;
}

const Tab *catalog_tab_of(const View *view) {
    TabList tabs = catalog_tabs();
    ARRAY_EACH(tab, tabs)
        for (const View *const *own = (*tab)->views; *own; own++)
            if (*own == view)
                return *tab;
    assert(false && "every view is in a tab");
    return &overview_tab;
}
